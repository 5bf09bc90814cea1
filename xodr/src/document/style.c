#include "document/style.h"

#include <stdio.h>
#include <string.h>

#include "xml/utf8.h"

// Returns the spaces and tabs before an element. Its `chars` are NULL if the element does not start its line.
static Slice indent_of(const Document *document, Element element) {
  if (element == NONE) return (Slice){0};
  const char *first = document->bytes.items, *tag = first + span_of(document, element)->start, *at = tag;
  while (at > first && (at[-1] == ' ' || at[-1] == '\t')) at--;
  return at == first || at[-1] == '\n' || at[-1] == '\r' ? slice_between(at, tag) : (Slice){0};
}

// Returns the line end before an element that starts its line, and is not the root.
static Slice line_end_before(Slice indent) {
  bool is_pair = indent.chars[-1] == '\n' && indent.chars[-2] == '\r';
  return slice_between(indent.chars - 1 - is_pair, indent.chars);
}

Slice line_end_of(const Document *document) {
  Slice indent = indent_of(document, first_child(document, ROOT, NULL));
  if (indent.chars) return line_end_before(indent);
  const char *feed = document->bytes.items ? memchr(document->bytes.items, '\n', document->bytes.count) : NULL;
  return slice_of(feed && feed > document->bytes.items && feed[-1] == '\r' ? "\r\n" : "\n");
}

// Returns by how much the one indent is deeper than the other.
static Slice step_between(Slice outer, Slice inner) {
  return inner.length > outer.length ? slice_between(inner.chars + outer.length, slice_end(inner)) : slice_of("");
}

Layout layout_within(const Document *document, Element parent) {
  Slice none = slice_of(""), outer = indent_of(document, parent);
  Element child = first_child(document, parent, NULL);
  // An element without children takes after its own parent.
  Slice inner = child == NONE ? outer : indent_of(document, child);
  if (child == NONE && parent == ROOT) return (Layout){line_end_of(document), none, slice_of("  "), slice_of("  ")};
  if (!inner.chars) return (Layout){none, none, none, none};
  Slice unit = step_between(child == NONE ? indent_of(document, parent_of(document, parent)) : outer, inner);
  if (child == NONE) return (Layout){line_end_before(inner), outer, unit, unit};
  return (Layout){line_end_before(inner), {inner.chars, inner.length - unit.length}, unit, unit};
}

char usual_quote(const Document *document) {
  for (Element element = ROOT; element <= 1 && element < document->spans.count; element++) {
    RawAttribute attribute;
    Slice rest = attributes_of(document, element);
    if (take_attribute(&rest, &attribute)) return attribute.value.chars[-1];
  }
  return '"';
}

void put_raw(Document *document, Slice text) {
  XmlWriter *writer = &document->staged_text;
  if (!text.length || !RESERVE(&document->error, writer->output, text.length)) return;
  memcpy(writer->output.items + writer->output.count, text.chars, text.length);
  writer->output.count += (uint32_t)text.length;
}

// Tells whether other programs would read the UTF-8 that is written here as something else.
static bool needs_references(const Document *document) {
  if (document->options.is_transcoded) return false;
  for (Slice rest = {document->bytes.items, span_of(document, ROOT)->start}; rest.length;) {
    Token token = take_token(&rest);
    if (!slice_starts_with(token.bytes, "<?xml ")) continue;
    RawAttribute attribute;
    for (Slice list = tag_attributes(token.bytes); take_attribute(&list, &attribute);) {
      if (slice_equals(attribute.name, "encoding")) return !slice_starts_with(attribute.value, "utf");
    }
  }
  return false;
}

// Removes one character from the front of `rest`. A byte that is not UTF-8 is Latin-1.
static uint32_t take_code_point(Slice *rest) {
  uint32_t code = (uint8_t)rest->chars[0];
  size_t length = 1 + (size_t)(code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
  char spare[LATIN1_CHARACTER_BYTES];
  Slice one = {rest->chars, length};
  if (length > rest->length || utf8_take(&one, spare).chars == spare) length = 1;
  if (length > 1) code &= 0xFFU >> (length + 1);
  for (size_t i = 1; i < length; i++) code = code << 6 | (rest->chars[i] & 0x3F);
  *rest = slice_between(rest->chars + length, slice_end(*rest));
  return code;
}

static void put_reference(Document *document, uint32_t code) {
  static const char *const NAMED[] = {
      ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\''] = "&apos;"};
  char numbered[sizeof "&#4294967295;"];
  (void)snprintf(numbered, sizeof numbered, "&#%u;", code);
  put_raw(document, slice_of(code < LENGTH_OF(NAMED) && NAMED[code] ? NAMED[code] : numbered));
}

void put_value(Document *document, const char *value, char quote) {
  for (Slice rest = slice_of(value); rest.length;) {
    const char *start = rest.chars;
    uint32_t code = take_code_point(&rest);
    if ((code < ' ' && !is_xml_space((char)code)) || code == 0xFFFE || code == 0xFFFF)
      fail(&document->error, "invalid-argument", 0, "XML cannot hold the character with the code %u.", code);
    bool is_markup = code < ' ' || code == '<' || code == '>' || code == '&' || code == (uint32_t)quote;
    if (is_markup || (code >= 0x80 && needs_references(document))) put_reference(document, code);
    else put_raw(document, slice_between(start, rest.chars));
  }
}

static void put_token(Document *document, Token token, Slice line_end) {
  for (Slice rest = token.bytes; rest.length;) {
    const char *start = rest.chars;
    uint32_t code = take_code_point(&rest);
    if (code == '\r' && rest.length && *rest.chars == '\n') continue;
    if (code == '\n' || code == '\r') {
      put_raw(document, line_end);
    } else if (code >= 0x80 && token.kind != TOKEN_OTHER && token.kind != TOKEN_CDATA && needs_references(document)) {
      put_reference(document, code);
    } else {
      put_raw(document, slice_between(start, rest.chars));
    }
  }
}

void put_verbatim(Document *document, Slice xml) {
  Slice line_end = line_end_of(document);
  while (xml.length) put_token(document, take_token(&xml), line_end);
}

void put_indented(Document *document, Slice xml, const Layout *layout) {
  Slice line_end = layout->line_end.length ? layout->line_end : slice_of("\n");
  uint32_t depth = 0;
  TokenKind before = TOKEN_END;
  while (xml.length) {
    Token token = take_token(&xml);
    bool follows_text = before == TOKEN_TEXT || before == TOKEN_CDATA;
    if (token.kind == TOKEN_TEXT && !follows_text && !slice_trim(token.bytes).length) continue;
    depth -= token.kind == TOKEN_END;
    bool is_text = token.kind == TOKEN_TEXT || token.kind == TOKEN_CDATA;
    if (!is_text && !follows_text && !(token.kind == TOKEN_END && before == TOKEN_START)) {
      put_raw(document, layout->line_end);
      put_raw(document, layout->outer);
      put_raw(document, layout->inner);
      for (uint32_t level = 0; level < depth; level++) put_raw(document, layout->unit);
    }
    put_token(document, token, line_end);
    depth += token.kind == TOKEN_START;
    before = token.kind;
  }
}
