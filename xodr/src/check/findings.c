// Collects what the rules report.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "check/check.h"

enum { MAX_FINDINGS = 1000000, MAX_MESSAGE_BYTES = 600, MAX_VERSION_PART = 100 };

bool is_chosen(const Check *check, const Rule *rule) {
  FOR_RANGE(i, SINCE(check->chosen, 0)) {
    if (check->chosen.items[i] == rule) return true;
  }
  return false;
}

void report_finding(Check *check, const Rule *rule, Element element, const char *format, ...) {
  xodr_error *error = &check->document->error;
  check->has_reported = false;
  if (failed(error) || !is_chosen(check, rule)) return;
  if (check->findings.count == MAX_FINDINGS)
    fail(error, "limit-findings", 0, "There are more than %d findings. Choose fewer rules, or crop the map.",
         MAX_FINDINGS);
  if (failed(error) || !RESERVE(error, check->messages, MAX_MESSAGE_BYTES) || !RESERVE(error, check->findings, 1))
    return;
  char *message = check->messages.items + check->messages.count;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, MAX_MESSAGE_BYTES, format, arguments);
  va_end(arguments);
  check->findings.items[check->findings.count++] =
      (Finding){rule, element == NONE ? ROOT : element, check->messages.count, {NAN, NAN, NAN}, false, rule->severity};
  check->messages.count += (uint32_t)strlen(message) + 1;
  check->has_reported = true;
}

void place_finding(Check *check, xodr_point position) {
  if (check->has_reported) check->findings.items[check->findings.count - 1].position = position;
}

void soften_finding(Check *check, xodr_severity severity) {
  if (check->has_reported) check->findings.items[check->findings.count - 1].severity = severity;
}

bool offer_fix(Check *check) {
  if (!check->has_reported) return false;
  Finding *finding = &check->findings.items[check->findings.count - 1];
  finding->is_fixable = true;
  return check->wants_fix && check->wants_fix(check->fix_context, finding);
}

uint32_t file_version(Document *document) {
  Element header = first_child(document, ROOT, "header");
  double major = attribute_number(document, header, "revMajor"), minor = attribute_number(document, header, "revMinor");
  bool is_stated = major >= 0 && major < MAX_VERSION_PART && minor >= 0 && minor < MAX_VERSION_PART;
  return is_stated ? MAX_VERSION_PART * (uint32_t)major + (uint32_t)minor : 0;
}
