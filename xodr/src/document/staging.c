#include "document/staging.h"

#include <math.h>
#include <string.h>

#include "document/order.h"
#include "document/style.h"

// Where an element that closed itself gains children, these come first, then its end tag, and then its siblings.
// Last of all comes the break before the end tag of the element around it.
enum { RANK_INSIDE, RANK_END_TAG, RANK_USUAL, RANK_LAST_BREAK };

static uint32_t offset_of(const Document *document, const char *at) { return (uint32_t)(at - document->bytes.items); }

// Starts a splice. What is written until `finish` is its text.
static Splice splice_of(Document *document, Element owner, uint32_t start, uint32_t end) {
  return (Splice){start, end, {document->staged_text.output.count}, owner, document->staged.count, .rank = RANK_USUAL};
}

static void finish(Document *document, Splice splice) {
  splice.text = SINCE(document->staged_text.output, splice.text.first);
  PUSH(&document->error, document->staged, splice);
}

// The value is `text`, or if that is NULL, `number`.
static void stage_value(Document *document, Element element, const char *name, const char *text, double number) {
  if (element == NONE) return;
  RawAttribute attribute = {.lead = slice_of(" ")};
  Slice rest = attributes_of(document, element);
  bool is_there = false;
  while (!is_there && take_attribute(&rest, &attribute)) is_there = slice_equals(attribute.name, name);
  char quote = (char)(attribute.value.chars ? attribute.value.chars[-1] : usual_quote(document));
  // The splice of an old value takes its closing quote along, so that it is never empty.
  Splice splice = splice_of(document, element, offset_of(document, is_there ? attribute.value.chars : rest.chars),
                            offset_of(document, rest.chars));
  if (!is_there) {
    splice.key = document_intern(document, slice_of(name));
    const Slice parts[] = {attribute.lead, slice_of(name), slice_of("="), {&quote, 1}};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) put_raw(document, parts[i]);
  }
  if (is_there &&
      (text ? attribute_is(document, element, name, text) : attribute_number(document, element, name) == number))
    put_raw(document, attribute.value);
  else if (text) put_value(document, text, quote);
  else xml_put_number(&document->staged_text, number);
  put_raw(document, (Slice){&quote, 1});
  finish(document, splice);
}

void stage_attribute(Document *document, Element element, const char *name, const char *value) {
  stage_value(document, element, name, value, 0);
}

void stage_number(Document *document, Element element, const char *name, double value) {
  if (require(&document->error, isfinite(value), "The edit would write a number that is not finite."))
    stage_value(document, element, name, NULL, value);
}

void stage_no_attribute(Document *document, Element element, const char *name) {
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    if (slice_equals(attribute.name, name))
      finish(document,
             splice_of(document, element, offset_of(document, attribute.lead.chars), offset_of(document, rest.chars)));
  }
}

// Returns where the line break and the indentation before an offset begin, or the offset if other text is on its line.
static uint32_t before_break(const Document *document, uint32_t offset) {
  const char *bytes = document->bytes.items;
  uint32_t at = offset;
  while (bytes[at - 1] == ' ' || bytes[at - 1] == '\t') at--;
  uint32_t line_start = at;
  at -= bytes[at - 1] == '\n';
  at -= bytes[at - 1] == '\r';
  return at == line_start ? offset : at;
}

void stage_removal(Document *document, Element element) {
  if (element == NONE || !require(&document->error, element != ROOT, "The root element cannot be removed.")) return;
  const Span *span = span_of(document, element);
  Splice splice = splice_of(document, element, before_break(document, span->start), span->end);
  splice.takes_owner = true;
  finish(document, splice);
}

void stage_replacement(Document *document, Element element, Slice xml) {
  if (element == NONE) return;
  Splice splice = splice_of(document, element, span_of(document, element)->start, span_of(document, element)->end);
  splice.takes_owner = true;
  put_verbatim(document, xml);
  finish(document, splice);
}

void stage_rearrangement(Document *document, Element element, const Slice *pieces, uint32_t count) {
  if (element == NONE) return;
  Splice splice = splice_of(document, element, span_of(document, element)->start, span_of(document, element)->end);
  splice.takes_owner = true;
  for (uint32_t i = 0; i < count; i++) put_raw(document, pieces[i]);
  finish(document, splice);
}

// Stages the break before a parent's end tag, which must come after all its new children.
static void stage_last_break(Document *document, Element parent, uint32_t offset, const Layout *layout,
                             bool writes_tag) {
  Splice splice = splice_of(document, parent, offset, offset);
  splice.rank = writes_tag ? RANK_END_TAG : RANK_LAST_BREAK;
  splice.key = document_intern(document, slice_of(writes_tag ? "</>" : "</"));
  put_raw(document, layout->line_end);
  put_raw(document, layout->outer);
  const char *const tag[] = {"</", name_of(document, parent), ">"};
  for (size_t i = 0; writes_tag && i < LENGTH_OF(tag); i++) put_raw(document, slice_of(tag[i]));
  finish(document, splice);
}

// Makes room for a last child, and returns its place.
static uint32_t open_end(Document *document, Element parent, const Layout *layout) {
  const Span *span = span_of(document, parent);
  const char *bytes = document->bytes.items;
  if (span->tag_end == span->end) {
    uint32_t slash = span->end - (uint32_t)strlen("/>"), start = slash;
    while (is_xml_space(bytes[start - 1])) start--;
    Splice closer = splice_of(document, parent, start, span->end);
    put_raw(document, slice_of(">"));
    finish(document, closer);
    stage_last_break(document, parent, span->end, layout, true);
    return span->end;
  }
  uint32_t end_tag = span->end;
  while (bytes[--end_tag] != '<') continue;
  uint32_t place = before_break(document, end_tag);
  if (place == end_tag) stage_last_break(document, parent, place, layout, false);
  return place;
}

void stage_insertion(Document *document, Element parent, Element before, Slice xml) {
  if (parent == NONE) return;
  Layout layout = layout_within(document, parent);
  uint32_t place =
      before == NONE ? open_end(document, parent, &layout) : before_break(document, span_of(document, before)->start);
  Splice splice = splice_of(document, parent, place, place);
  // In a file on one line, the place may also be the end of a child that gains children of its own.
  bool is_inside = before == NONE && span_of(document, parent)->tag_end == span_of(document, parent)->end;
  splice.rank = is_inside ? RANK_INSIDE : RANK_USUAL;
  put_indented(document, xml, &layout);
  finish(document, splice);
}

void stage_child(Document *document, Element parent, Slice xml) {
  stage_insertion(document, parent, child_to_follow(document, parent, xml), xml);
}

void stage_written(Document *document, Element parent, XmlWriter *writer) {
  char *xml = xml_finish(writer);
  if (xml) stage_child(document, parent, slice_of(xml));
  free(xml);
}
