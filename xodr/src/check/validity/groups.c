// ASAM's five rules about the file as XML. A file that breaks one of the first two outright does not open at all.
#include "check/groups.h"

#include <math.h>

#include "check/validity/assertions.h"
#include "check/validity/keys.h"
#include "check/validity/structure.h"
#include "check/validity/values.h"

enum { WELL_FORMED, ROOT_TAG, HEADER, VERSION, SCHEMA };

static const Rule RULES[] = {
    [WELL_FORMED] = {"asam.net:xodr:1.0.0:xml.valid_xml_document", XODR_ERROR, "The file is well-formed XML."},
    [ROOT_TAG] = {"asam.net:xodr:1.0.0:xml.root_tag_is_opendrive", XODR_ERROR, "The root element is <OpenDRIVE>."},
    [HEADER] = {"asam.net:xodr:1.0.0:xml.fileheader_is_present", XODR_ERROR, "The file has a <header>."},
    [VERSION] = {"asam.net:xodr:1.0.0:xml.version_is_defined", XODR_ERROR,
                 "The header states the version of OpenDRIVE in revMajor and revMinor."},
    [SCHEMA] = {"asam.net:xodr:1.0.0:xml.valid_schema", XODR_ERROR,
                "Elements, attributes, values, order and ids are as the schema of the file's version demands."},
};

static void check_prolog(Check *check) {
  const char *bytes = check->document->bytes.items;
  Slice prolog = slice_between(bytes, source_of(check->document, ROOT).chars);
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
  if (slice_starts_with(prolog, BYTE_ORDER_MARK))
    prolog = slice_between(bytes + sizeof BYTE_ORDER_MARK - 1, slice_end(prolog));
  for (take_token(&prolog); prolog.length;) {
    Slice token = take_token(&prolog).bytes;
    if (slice_starts_with(token, "<?xml") && is_xml_space(token.chars[sizeof "<?xml" - 1]))
      report_finding(check, &RULES[WELL_FORMED], ROOT,
                     "A comment or white space stands before the XML declaration, which must come first in the file.");
  }
}

// Returns NaN, and reports, if the header does not state this part of the version.
static double version_part(Check *check, Element header, const char *name) {
  Slice raw = raw_attribute(check->document, header, name);
  if (!raw.chars) {
    report_finding(check, &RULES[VERSION], header, "The header lacks %s, so the file's validity cannot be checked.",
                   name);
    return NAN;
  }
  Slice value = decoded_value(check->document, raw);
  double part = integer_of(value);
  if (part >= 0 && part <= UINT16_MAX) return part;
  report_finding(check, &RULES[VERSION], header,
                 "The header's %s is \"%.*s\" and no version number, so the file's validity cannot be checked.", name,
                 SHOWN(value));
  return NAN;
}

static void check_schema(Check *check, uint32_t minor) {
  Schema schema;
  if (read_schema(&schema, check, &RULES[SCHEMA], minor)) {
    check_structure(&schema);
    check_keys(&schema);
    check_assertions(&schema);
  }
  free_schema(&schema);
}

static void check_validity(Check *check) {
  Document *document = check->document;
  check_prolog(check);
  if (!is_named(document, ROOT, "OpenDRIVE"))
    report_finding(check, &RULES[ROOT_TAG], ROOT, "The root element is <%.*s>, but must be <OpenDRIVE>.",
                   SHOWN(slice_of(name_of(document, ROOT))));
  Element header = first_child(document, ROOT, "header");
  if (header == NONE) {
    report_finding(check, &RULES[HEADER], ROOT, "The file has no <header>, so its validity cannot be checked.");
    return;
  }
  double major = version_part(check, header, "revMajor"), minor = version_part(check, header, "revMinor");
  if (isnan(major) || isnan(minor) || !is_chosen(check, &RULES[SCHEMA])) return;
  if (major == 1 && minor <= LAST_KNOWN) check_schema(check, (uint32_t)minor);
  else
    report_finding(check, &RULES[SCHEMA], header,
                   "Laneway does not know OpenDRIVE %.0f.%.0f, so the file's validity cannot be checked.", major,
                   minor);
}

static const RuleGroup GROUP = {RULES, LENGTH_OF(RULES), check_validity};

const RuleGroup *const VALIDITY_GROUPS[] = {&GROUP, NULL};
