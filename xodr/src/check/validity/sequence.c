#include "check/validity/sequence.h"

#include <string.h>

#include "document/staging.h"

typedef struct {
  double place; // The children are records by this. An unknown child has the place of the one before it.
  Element element;
  Slice bytes; // These include the comments that belong to it, and the white space before it.
  uint32_t previous; // This is the child before it in the longest run in order that ends with it.
  bool is_known, stays;
} Child;

typedef ARRAY(Child) Children;

// Returns the end of the comments that follow on the same line, if nothing else follows them there.
static const char *past_remarks(const char *from, const char *end) {
  const char *past = from;
  for (Slice rest = slice_between(from, end);;) {
    Token token = take_token(&rest);
    if (token.kind == TOKEN_OTHER) past = rest.chars;
    else if (token.kind != TOKEN_TEXT) return token.kind == TOKEN_END ? past : from;
    else if (count_lines(token.bytes)) return past;
  }
}

static Children list_children(Schema *schema, Element parent, Range terms) {
  Document *document = schema->document;
  Children children = {0};
  const char *end = slice_end(source_of(document, parent));
  const char *at = past_remarks(document->bytes.items + span_of(document, parent)->tag_end, end);
  double place = 0;
  FOR_CHILDREN(child, document, parent, NULL) {
    const Term *term = find_term(schema, terms, slice_of(name_of(document, child)));
    if (term) place = term->place;
    const char *past = past_remarks(slice_end(source_of(document, child)), end);
    PUSH(&document->error, children, (Child){place, child, slice_between(at, past), NONE, term != NULL});
    at = past;
  }
  return children;
}

// Marks the longest run of children that are in order, though others may stand between them.
static void mark_staying(Children children) {
  uint32_t lengths[MAX_TERMS] = {0}, lasts[MAX_TERMS] = {0}, longest = 0, last = NONE;
  FOR_RANGE(i, SINCE(children, 0)) {
    Child *child = &children.items[i];
    if (!child->is_known) continue;
    uint32_t place = (uint32_t)child->place, best = 0;
    for (uint32_t earlier = 1; earlier <= place; earlier++) {
      if (lengths[earlier] >= lengths[best]) best = earlier;
    }
    if (lengths[best]) child->previous = lasts[best];
    lengths[place] = lengths[best] + 1;
    lasts[place] = i;
    if (lengths[place] <= longest) continue;
    longest = lengths[place];
    last = i;
  }
  for (; last != NONE; last = children.items[last].previous) children.items[last].stays = true;
}

// Returns whether a repair is wanted.
static bool report_strays(Schema *schema, Element parent, Children children) {
  const Document *document = schema->document;
  Element firsts[MAX_TERMS] = {0}; // These are the first that stay at each place. ROOT stands for none.
  FOR_RANGE(i, SINCE(children, 0)) {
    Element *first = &firsts[(uint32_t)children.items[i].place];
    if (children.items[i].stays && !*first) *first = children.items[i].element;
  }
  bool is_wanted = false;
  FOR_RANGE(i, SINCE(children, 0)) {
    const Child *child = &children.items[i];
    if (child->stays || !child->is_known) continue;
    Element earlier = ROOT, later = ROOT;
    for (uint32_t place = 0; place < MAX_TERMS; place++) {
      if (place < child->place && firsts[place]) earlier = firsts[place];
      if (place > child->place && !later) later = firsts[place];
    }
    const char *name = name_of(document, child->element), *outer = name_of(document, parent);
    if (later && later < child->element)
      REPORT(schema, child->element, "Within <%s>, <%s> must stand before <%s>.", outer, name,
             name_of(document, later));
    else
      REPORT(schema, child->element, "Within <%s>, <%s> must stand after <%s>.", outer, name,
             name_of(document, earlier));
    is_wanted |= offer_fix(schema->check);
  }
  return is_wanted;
}

static void stage_order(Document *document, Element parent, Children children) {
  Slice whole = source_of(document, parent);
  Slice head = slice_between(whole.chars, children.items[0].bytes.chars);
  Slice tail = slice_between(slice_end(children.items[children.count - 1].bytes), slice_end(whole));
  SORT_RECORDS(&document->error, children, SINCE(children, 0));
  ARRAY(Slice) pieces = {0};
  PUSH(&document->error, pieces, head);
  FOR_RANGE(i, SINCE(children, 0)) PUSH(&document->error, pieces, children.items[i].bytes);
  PUSH(&document->error, pieces, tail);
  if (!failed(&document->error)) stage_rearrangement(document, parent, pieces.items, pieces.count);
  free(pieces.items);
}

void report_disorder(Schema *schema, Element parent, Range children) {
  Children listed = list_children(schema, parent, children);
  if (listed.count && !failed(&schema->document->error)) {
    mark_staying(listed);
    if (report_strays(schema, parent, listed)) stage_order(schema->document, parent, listed);
  }
  free(listed.items);
}
