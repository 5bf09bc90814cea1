#include "check/validity/structure.h"

#include <string.h>

#include "check/validity/sequence.h"
#include "check/validity/spelling.h"
#include "check/validity/values.h"
#include "document/staging.h"

// Tells whether an attribute is XML's own, and not OpenDRIVE's.
static bool is_of_xml(Slice name) {
  static const char *const ENDINGS[] = {":schemaLocation", ":noNamespaceSchemaLocation", ":type"};
  const char *colon = memchr(name.chars, ':', name.length);
  if (!colon) return false;
  for (size_t i = 0; i < LENGTH_OF(ENDINGS); i++) {
    if (slice_equals(slice_between(colon, slice_end(name)), ENDINGS[i])) return true;
  }
  return slice_equals(slice_between(name.chars, colon), "xmlns");
}

// Returns the missing attribute that was probably meant, or NULL.
static const Term *report_attribute(Schema *schema, Element element, Terms terms, RawAttribute attribute) {
  Document *document = schema->document;
  if (schema->is_early || is_of_xml(attribute.name)) return NULL;
  const char *tag = name_of(document, element);
  if (slice_equals(attribute.name, "xmlns")) {
    Slice space = decoded_value(document, attribute.value);
    if (space.length)
      REPORT(schema, element, "<%s> is put in the namespace \"%.*s\", but OpenDRIVE 1.%u has none.", tag, SHOWN(space),
             schema->minor);
    return NULL;
  }
  uint32_t other = version_with(schema, terms, attribute.name);
  const Term *likely = other ? NULL : likely_term(schema, terms.own, attribute.name);
  Slice name = decoded_value(document, attribute.name);
  if (other)
    REPORT(schema, element, "<%s> has the attribute %.*s, which OpenDRIVE 1.%u has, but this file is 1.%u.", tag,
           SHOWN(name), other, schema->minor);
  else if (likely)
    REPORT(schema, element, "<%s> has the attribute %.*s, which is probably a slip for %.*s.", tag, SHOWN(name),
           SHOWN(likely->name));
  else
    REPORT(schema, element, "<%s> has the attribute %.*s, which OpenDRIVE 1.%u does not allow here.", tag, SHOWN(name),
           schema->minor);
  return likely;
}

static void check_attributes(Schema *schema, Element element, Terms terms) {
  const Term *first = term_at(schema, terms.own.first);
  uint64_t seen = 0;
  RawAttribute attribute;
  for (Slice rest = attributes_of(schema->document, element); take_attribute(&rest, &attribute);) {
    const Term *term = find_term(schema, terms.own, attribute.name);
    if (term) check_value(schema, element, term, attribute.value);
    else term = report_attribute(schema, element, terms, attribute);
    if (term) seen |= UINT64_C(1) << (term - first);
  }
  for (uint32_t i = 0; i < terms.own.count; i++) {
    if (first[i].least && !(seen >> i & 1))
      REPORT(schema, element, "<%s> lacks the attribute %.*s, which OpenDRIVE 1.%u requires.",
             name_of(schema->document, element), SHOWN(first[i].name), schema->minor);
  }
}

// Looks at what stands between two tags. Returns whether that is more than white space and comments.
static bool report_text(Schema *schema, Element element, Slice between) {
  // A tag follows, so this stops in time. Nearly always that tag is all there is after the white space.
  const char *first = between.chars + strspn(between.chars, " \t\r\n");
  if (first == slice_end(between) || (first[0] == '<' && first[1] == '/')) return false;
  for (Token token; (token = take_token(&between)).kind != TOKEN_NONE && token.kind != TOKEN_END;) {
    if (token.kind == TOKEN_OTHER || !slice_trim(token.bytes).length) continue;
    Slice text = decoded_value(schema->document, slice_trim(token.bytes));
    if (!slice_trim(text).length) continue;
    REPORT(schema, element, "<%s> holds the text \"%.*s\", but may hold no text.", name_of(schema->document, element),
           SHOWN(text));
    return true;
  }
  return false;
}

// An element that may have no children may not even hold white space.
static void check_emptiness(Schema *schema, Element element, Slice inner) {
  bool has_space = false, has_comment = false;
  for (Slice rest = inner; rest.length;) {
    TokenKind kind = take_token(&rest).kind;
    has_space |= kind == TOKEN_TEXT;
    has_comment |= kind == TOKEN_OTHER;
  }
  if (!has_space) return;
  REPORT(schema, element, "<%s> holds white space, but must be quite empty in OpenDRIVE 1.%u.",
         name_of(schema->document, element), schema->minor);
  Slice tag = slice_between(source_of(schema->document, element).chars, inner.chars - strlen(">"));
  if (!has_comment && offer_fix(schema->check))
    stage_rearrangement(schema->document, element, (Slice[]){tag, slice_of("/>")}, 2);
}

static void check_word(Schema *schema, Element element, Range words) {
  Slice word = slice_of(content_text(schema->document, element));
  if (!find_term(schema, words, word))
    REPORT(schema, element, "<%s> holds the text \"%.*s\", but must hold one of these: %s.",
           name_of(schema->document, element), SHOWN(word), list_names(schema, words).text);
}

static void check_text(Schema *schema, Element element, uint32_t form) {
  const Document *document = schema->document;
  const Span *span = span_of(document, element);
  Holding holding = FORM_ROWS[form].holding;
  if (holding == HOLDS_WORD) check_word(schema, element, words_of(schema, form));
  if (span->tag_end == span->end || schema->is_early || holding == HOLDS_TEXT || holding == HOLDS_WORD) return;
  if (holding == HOLDS_FOREIGN && schema->minor == FIRST_KNOWN) return;
  const char *bytes = document->bytes.items, *at = bytes + span->tag_end;
  FOR_CHILDREN(child, document, element, NULL) {
    if (report_text(schema, element, slice_between(at, bytes + span_of(document, child)->start))) return;
    at = bytes + span_of(document, child)->end;
  }
  Slice last = slice_between(at, bytes + span->end);
  if (report_text(schema, element, last) || span->after > element + 1) return;
  if (holding == HOLDS_ELEMENTS && !schema->forms.items[form].children.own.count)
    check_emptiness(schema, element, last);
}

// Returns the child that was probably meant, or NULL.
static const Term *report_child(Schema *schema, Element child, Terms terms) {
  Document *document = schema->document;
  const char *outer = name_of(document, parent_of(document, child));
  Slice name = decoded_value(document, slice_of(name_of(document, child)));
  uint32_t other = version_with(schema, terms, name);
  const Term *likely = other ? NULL : likely_term(schema, terms.own, name);
  if (other)
    REPORT(schema, child, "<%s> holds <%.*s>, which OpenDRIVE 1.%u allows, but this file is 1.%u.", outer, SHOWN(name),
           other, schema->minor);
  else if (likely)
    REPORT(schema, child, "<%s> holds <%.*s>, which is probably a slip for <%.*s>.", outer, SHOWN(name),
           SHOWN(likely->name));
  else
    REPORT(schema, child, "<%s> holds <%.*s>, which OpenDRIVE 1.%u does not allow here.", outer, SHOWN(name),
           schema->minor);
  return likely;
}

// Reports a child that is one too many, or that an earlier one excludes. `counts` are those of the earlier children.
static void check_room(Schema *schema, Element child, Range terms, const Term *term, const uint32_t *counts) {
  const Document *document = schema->document;
  const Term *first = term_at(schema, terms.first);
  for (uint32_t i = 0; i < terms.count; i++) {
    if (!counts[i] || first[i].place != term->place || first[i].branch == term->branch) continue;
    REPORT(schema, child, "<%s> may not hold both <%.*s> and <%.*s>.", name_of(document, parent_of(document, child)),
           SHOWN(first[i].name), SHOWN(term->name));
    return;
  }
  if (counts[term - first] >= term->most)
    REPORT(schema, child, "<%s> may hold no more than %u of <%.*s>.", name_of(document, parent_of(document, child)),
           term->most, SHOWN(term->name));
}

static void check_required(Schema *schema, Element element, Range terms, const uint32_t *counts) {
  const Term *first = term_at(schema, terms.first);
  for (uint32_t start = 0, end = 0; start < terms.count; start = end) {
    uint32_t total = 0, least = NONE, used = start;
    for (; end < terms.count && first[end].place == first[start].place; end++) {
      total += counts[end];
      if (counts[end]) used = end;
      if (first[end].least < least) least = first[end].least;
    }
    if (total >= (total ? first[used].least : least)) continue;
    const char *tag = name_of(schema->document, element);
    if (total)
      REPORT(schema, element, "<%s> needs at least %u of <%.*s>, but has %u.", tag, first[used].least,
             SHOWN(first[used].name), total);
    else if (end - start > 1)
      REPORT(schema, element, "<%s> needs one of these elements: %s.", tag,
             list_names(schema, (Range){terms.first + start, end - start}).text);
    else
      REPORT(schema, element, "<%s> lacks <%.*s>, which OpenDRIVE 1.%u requires.", tag, SHOWN(first[start].name),
             schema->minor);
  }
}

// No form holds itself, however indirectly, so the depth of this recursion is bounded by the table.
static void check_element(Schema *schema, Element element, uint32_t named_form) {
  Document *document = schema->document;
  uint32_t form = variant_of(schema, named_form, element);
  Terms terms = schema->forms.items[form].children;
  check_attributes(schema, element, schema->forms.items[form].attributes);
  check_text(schema, element, form);
  if (FORM_ROWS[form].holding == HOLDS_FOREIGN) return;
  uint32_t counts[MAX_TERMS], place = 0;
  memset(counts, 0, terms.own.count * sizeof *counts);
  bool is_ordered = true;
  FOR_CHILDREN(child, document, element, NULL) {
    if (failed(&document->error)) return;
    const Term *term = find_term(schema, terms.own, slice_of(name_of(document, child)));
    if (term) {
      if (!schema->is_early) check_room(schema, child, terms.own, term, counts);
      is_ordered &= term->place >= place;
      place = term->place;
      check_element(schema, child, term->target);
    } else if (!schema->is_early) {
      term = report_child(schema, child, terms);
    }
    if (term) counts[term - term_at(schema, terms.own.first)]++;
  }
  if (schema->is_early) return;
  check_required(schema, element, terms.own, counts);
  if (!is_ordered) report_disorder(schema, element, terms.own);
}

void check_structure(Schema *schema) { check_element(schema, ROOT, 0); }
