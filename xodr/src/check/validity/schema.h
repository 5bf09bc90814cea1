// The table, read for one version.
#pragma once

#include "check/check.h"
#include "check/validity/table.h"

// These are minor versions. The table starts at the first, and the schemas use XSD 1.1 from the second on.
enum { FIRST_KNOWN = 4, FIRST_CONDITIONAL = 8, LAST_KNOWN = 9 };
// No form has more attributes, children or places in one version.
enum { MAX_TERMS = 64 };

// An attribute, a child or a word.
typedef struct {
  Slice name;
  uint32_t versions; // It has a bit for each minor version.
  uint32_t target; // This is an attribute's type, or a child's form.
  uint32_t least, most; // A required attribute has a `least` of 1.
  uint32_t place, branch; // Children stand in the order of their places, and a place holds only one branch.
} Term;

typedef struct {
  Range own; // These terms hold for the version.
  Range other; // These hold only for other versions.
} Terms;

typedef struct {
  Terms attributes, children;
  uint32_t variant_count; // This many forms follow it that may stand in for it.
} Form;

typedef struct {
  Check *check;
  Document *document;
  const Rule *rule;
  uint32_t minor; // This is the version whose table applies.
  bool is_early; // The file is older than the table, so only its numbers are judged.
  ARRAY(Term) terms;
  ARRAY(Form) forms; // They match FORM_ROWS.
  ARRAY(Terms) words; // They match TYPE_ROWS.
} Schema;

// Free the schema even if this fails.
bool read_schema(Schema *schema, Check *check, const Rule *rule, uint32_t minor);
void free_schema(Schema *schema);

static inline const Term *term_at(const Schema *schema, uint32_t index) { return &schema->terms.items[index]; }
// Returns NULL if no term in the range has this name.
const Term *find_term(const Schema *schema, Range range, Slice name);
// Returns the minor version nearest to the schema's in which one of these terms has this name, or 0.
uint32_t version_with(const Schema *schema, Terms terms, Slice name);
// Returns the words of a form that holds one.
Range words_of(const Schema *schema, uint32_t form);
// Returns the form that applies to an element, given the one that its parent names.
uint32_t variant_of(const Schema *schema, uint32_t form, Element element);

#define REPORT(schema, element, ...) report_finding((schema)->check, (schema)->rule, element, __VA_ARGS__)
// Gives the arguments for %.*s, with no more of a file's text than a message has room for.
#define SHOWN(slice) shown_length(slice), (slice).chars
int shown_length(Slice text);
