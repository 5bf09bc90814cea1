#include "check/validity/schema.h"

#include <string.h>

enum { MAX_SHOWN_BYTES = 80 };

typedef enum { OF_ATTRIBUTES, OF_CHILDREN, OF_WORDS } ListKind;

// Where the reading of one list stands.
typedef struct {
  Schema *schema;
  ListKind kind;
  uint32_t first, place, branch;
} List;

static inline bool are_equal(Slice a, Slice b) {
  return a.length == b.length && *a.chars == *b.chars && memcmp(a.chars, b.chars, a.length) == 0;
}

static bool take(const char **at, char wanted) {
  bool is_there = **at == wanted;
  *at += is_there;
  return is_there;
}

static Slice take_until(const char **at, const char *stops) {
  Slice taken = {*at, strcspn(*at, stops)};
  *at += taken.length;
  return taken;
}

static uint32_t take_digit(const char **at, uint32_t otherwise) {
  return **at >= '0' && **at <= '9' ? (uint32_t)(*(*at)++ - '0') : otherwise;
}

static uint32_t take_versions(const char **at) {
  if (!take(at, '@')) return UINT32_MAX;
  uint32_t versions = 0;
  do {
    uint32_t from = take_digit(at, FIRST_KNOWN), to = take(at, '-') ? take_digit(at, LAST_KNOWN) : from;
    while (from <= to) versions |= 1U << from++;
  } while (take(at, ','));
  return versions;
}

static void take_count(const char **at, Term *term) {
  term->least = term->most = 1;
  if (take(at, '{')) {
    term->least = take_digit(at, 0);
    take(at, ',');
    term->most = take_digit(at, NONE);
    take(at, '}');
  } else if (**at && strchr("?*+", **at)) {
    term->least = **at == '+';
    term->most = *(*at)++ == '?' ? 1 : NONE;
  }
}

// Returns NONE if there is no such row.
static uint32_t row_named(ListKind kind, Slice name) {
  for (uint32_t i = 0;; i++) {
    const char *own = kind == OF_CHILDREN ? FORM_ROWS[i].name : TYPE_ROWS[i].name;
    if (!own) return NONE;
    if (slice_equals(name, own)) return i;
  }
}

static Term take_term(const List *list, const char **at) {
  Term term = {take_until(at, list->kind == OF_WORDS ? "|@" : " |&@!:=?*+{"), .place = list->place, list->branch};
  if (list->kind == OF_ATTRIBUTES) {
    term.least = take(at, '!') && list->schema->minor > FIRST_KNOWN;
    if (take(at, ':')) term.target = row_named(list->kind, take_until(at, " @"));
  } else if (list->kind == OF_CHILDREN) {
    term.target = row_named(list->kind, take(at, '=') ? take_until(at, " |&@?*+{") : term.name);
    take_count(at, &term);
  }
  term.versions = take_versions(at);
  return term;
}

static void add_terms(List *list, const char *at, uint32_t versions) {
  Schema *schema = list->schema;
  while (*at) {
    Term term = take_term(list, &at);
    term.versions &= versions;
    if (list->kind == OF_CHILDREN && slice_equals(term.name, "extras")) {
      add_terms(list, EXTRAS, term.versions);
    } else if (term.target == NONE) {
      fail(&schema->document->error, "internal", 0, "The table of validity has no row for %.*s.", SHOWN(term.name));
    } else {
      FOR_RANGE(i, SINCE(schema->terms, list->first)) {
        if (are_equal(schema->terms.items[i].name, term.name)) schema->terms.items[i].versions &= ~term.versions;
      }
      PUSH(&schema->document->error, schema->terms, term);
    }
    list->branch += *at != '&';
    list->place += *at != '&' && *at != '|';
    at += *at != 0;
  }
}

static Terms read_list(Schema *schema, ListKind kind, const char *text) {
  List list = {schema, kind, schema->terms.count};
  add_terms(&list, text, UINT32_MAX);
  // The version's own terms move to the front, and keep their order.
  uint32_t end = list.first;
  FOR_RANGE(i, SINCE(schema->terms, list.first)) {
    Term term = schema->terms.items[i];
    if (!(term.versions >> schema->minor & 1)) continue;
    schema->terms.items[i] = schema->terms.items[end];
    schema->terms.items[end++] = term;
  }
  return (Terms){{list.first, end - list.first}, SINCE(schema->terms, end)};
}

bool read_schema(Schema *schema, Check *check, const Rule *rule, uint32_t minor) {
  xodr_error *error = &check->document->error;
  *schema = (Schema){check, check->document, rule, minor < FIRST_KNOWN ? FIRST_KNOWN : minor, minor < FIRST_KNOWN};
  for (const TypeRow *row = TYPE_ROWS; row->name; row++) {
    Terms words = read_list(schema, OF_WORDS, row->words);
    PUSH(error, schema->words, words);
  }
  for (const FormRow *row = FORM_ROWS; row->name; row++) {
    Form form = {0};
    form.attributes = read_list(schema, OF_ATTRIBUTES, row->attributes);
    form.children = read_list(schema, OF_CHILDREN, row->children);
    for (const FormRow *next = row + 1; minor >= FIRST_CONDITIONAL && next->name && strchr(next->name, '/'); next++)
      form.variant_count++;
    PUSH(error, schema->forms, form);
  }
  return !failed(error);
}

void free_schema(Schema *schema) {
  free(schema->terms.items);
  free(schema->forms.items);
  free(schema->words.items);
}

const Term *find_term(const Schema *schema, Range range, Slice name) {
  FOR_RANGE(i, range) {
    if (are_equal(term_at(schema, i)->name, name)) return term_at(schema, i);
  }
  return NULL;
}

uint32_t version_with(const Schema *schema, Terms terms, Slice name) {
  uint32_t versions = 0;
  FOR_RANGE(i, terms.other) {
    if (are_equal(term_at(schema, i)->name, name)) versions |= term_at(schema, i)->versions;
  }
  for (uint32_t minor = schema->minor + 1; minor <= LAST_KNOWN; minor++) {
    if (versions >> minor & 1) return minor;
  }
  for (uint32_t minor = schema->minor - 1; minor >= FIRST_KNOWN; minor--) {
    if (versions >> minor & 1) return minor;
  }
  return 0;
}

Range words_of(const Schema *schema, uint32_t form) {
  return schema->words.items[row_named(OF_WORDS, slice_of(FORM_ROWS[form].name))].own;
}

uint32_t variant_of(const Schema *schema, uint32_t form, Element element) {
  for (uint32_t i = form + 1; i <= form + schema->forms.items[form].variant_count; i++) {
    if (attribute_is(schema->document, element, "type", strchr(FORM_ROWS[i].name, '/') + 1)) return i;
  }
  return form;
}

int shown_length(Slice text) {
  if (text.length <= MAX_SHOWN_BYTES) return (int)text.length;
  // The cut must not fall inside a character of UTF-8.
  int length = MAX_SHOWN_BYTES;
  while (length && ((uint8_t)text.chars[length] & 0xC0) == 0x80) length--;
  return length;
}
