#include "document/spans.h"

#include <string.h>

#include "document/tokens.h"
#include "xml/sax.h"

enum { DEFAULT_NESTING = 256 };

// Lists the elements in a part of the text. Their `parent` and `after` count from the start of `spans`.
static void scan(Document *document, xodr_error *error, Slice rest, uint32_t line, Spans *spans) {
  const char *base = document->bytes.items;
  Element open = NONE;
  spans->count = 0;
  for (Token token; (token = take_token(&rest)).kind != TOKEN_NONE && !failed(error);
       line += count_lines(token.bytes)) {
    uint32_t start = (uint32_t)(token.bytes.chars - base), end = start + (uint32_t)token.bytes.length;
    if (token.kind == TOKEN_START || token.kind == TOKEN_EMPTY) {
      Text name = document_intern(document, tag_name(token.bytes));
      PUSH(error, *spans, (Span){name, open, spans->count + 1, line, start, end, end});
      if (token.kind == TOKEN_START) open = spans->count - 1;
    } else if (token.kind == TOKEN_END && open != NONE) {
      spans->items[open].end = end;
      spans->items[open].after = spans->count;
      open = spans->items[open].parent;
    }
  }
}

void find_spans(Document *document) {
  // A failed edit is taken back while its error stands, so this has an error of its own.
  xodr_error own = {0};
  scan(document, &own, (Slice){document->bytes.items, document->bytes.count}, 1, &document->spans);
  if (failed(&own)) fail_out_of_memory(&document->error);
}

uint32_t xodr_element_at(const xodr_document *document, uint32_t offset) {
  const Span *spans = document->spans.items;
  uint32_t low = 0, high = document->spans.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (spans[middle].start <= offset) low = middle + 1;
    else high = middle;
  }
  Element element = low ? low - 1 : NONE;
  while (element != NONE && spans[element].end <= offset) element = spans[element].parent;
  return element;
}

// Puts the spare spans in the place of an element's, and moves all that follows.
static void graft(Document *document, Element element, int64_t growth, uint32_t more_lines) {
  Span *spans = document->spans.items, old = spans[element];
  const Spans *fresh = &document->spare_spans;
  uint32_t after = element + fresh->count, added = after - old.after; // Sums with this wrap round where it is negative.
  memmove(spans + after, spans + old.after, (document->spans.count - old.after) * sizeof *spans);
  document->spans.count += added;
  for (uint32_t i = 0; i < fresh->count; i++) {
    Span *span = &spans[element + i];
    *span = fresh->items[i];
    span->parent = span->parent == NONE ? old.parent : span->parent + element;
    span->after += element;
  }
  for (Span *span = spans + after; span < spans + document->spans.count; span++) {
    if (span->parent > element) span->parent += added;
    span->after += added;
    span->line += more_lines;
    span->start += (uint32_t)growth;
    span->tag_end += (uint32_t)growth;
    span->end += (uint32_t)growth;
  }
  for (Element outer = old.parent; outer != NONE; outer = spans[outer].parent) {
    spans[outer].after += added;
    spans[outer].end += (uint32_t)growth;
  }
}

// Returns false if the whole text must be read again.
static bool update_around(Document *document, uint32_t from, uint32_t to, int64_t growth) {
  Element element = xodr_element_at(document, from);
  const Span *spans = document->spans.items;
  while (element != NONE && (spans[element].start == from || spans[element].end <= to)) element = spans[element].parent;
  if (element == NONE || element == ROOT) return false;
  Span old = spans[element];
  const char *bytes = document->bytes.items;
  xodr_error own = {0};
  scan(document, &own, slice_between(bytes + old.start, bytes + old.end + growth), old.line, &document->spare_spans);
  uint32_t count = document->spare_spans.count, had = old.after - element, more_lines = 0;
  if (old.after < document->spans.count) {
    const Span *next = &spans[old.after];
    more_lines = old.line + count_lines(slice_between(bytes + old.start, bytes + next->start + growth)) - next->line;
  }
  if (failed(&own) || (count > had && !RESERVE(&own, document->spans, count - had))) return false;
  graft(document, element, growth, more_lines);
  return true;
}

void update_spans(Document *document, uint32_t from, uint32_t to, int64_t growth) {
  // After a failure, the spans may be those of no text at all.
  if (failed(&document->error) || !update_around(document, from, to, growth)) find_spans(document);
}

static bool skip_element(void *context, const SaxTag *tag) {
  (void)context, (void)tag;
  return false;
}

static void on_malformed(void *context, SaxFault fault) {
  Slice reason = slice_trim(fault.reason);
  fail(&((Document *)context)->error, "malformed-xml", fault.line, "The XML is malformed on line %u, column %u: %.*s.",
       fault.line, fault.column, (int)reason.length, reason.chars);
}

bool require_element_xml(Document *document, Slice xml, uint32_t first_line) {
  static const SaxHandler HANDLER = {skip_element, .malformed = on_malformed};
  // What may only start a file would be well formed here, but not where the element goes.
  for (Slice rest = xml; rest.length;) {
    Token token = take_token(&rest);
    if (token.kind == TOKEN_START || token.kind == TOKEN_EMPTY) break;
    bool is_comment = slice_starts_with(token.bytes, "<!--");
    if (!is_comment && slice_trim(token.bytes).length)
      fail(&document->error, "malformed-xml", first_line, "The XML must start with an element's tag.");
  }
  double nesting = document->options.limits.nesting;
  Sax sax = {&HANDLER, document, &document->error, nesting > 0 ? nesting : DEFAULT_NESTING, first_line - 1};
  if (sax_open(&sax)) {
    // The line break pushes out any last bytes that the parser would hold back as the start of a character.
    sax_feed(&sax, xml);
    sax_feed(&sax, slice_of("\n"));
    sax_finish(&sax);
  } else {
    fail_out_of_memory(&document->error);
  }
  sax_close(&sax);
  return !failed(&document->error);
}
