#include "document/elements.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "xml/utf8.h"

const char *name_of(const Document *document, Element element) {
  return element == NONE ? "" : text_of(document, span_of(document, element)->name);
}

bool is_named(const Document *document, Element element, const char *name) {
  const char *own = name_of(document, element);
  return element != NONE && *own == *name && strcmp(own, name) == 0;
}

Element enclosing(const Document *document, Element element, const char *name) {
  while (element != NONE && !is_named(document, element, name)) element = parent_of(document, element);
  return element;
}

// Returns the first child of this name from `child` on.
static Element child_from(const Document *document, Element parent, Element child, const char *name) {
  for (Element after = span_of(document, parent)->after; child < after; child = span_of(document, child)->after) {
    if (!name || is_named(document, child, name)) return child;
  }
  return NONE;
}

Element first_child(const Document *document, Element parent, const char *name) {
  return parent == NONE ? NONE : child_from(document, parent, parent + 1, name);
}

Element next_sibling(const Document *document, Element element, const char *name) {
  Element parent = parent_of(document, element);
  return parent == NONE ? NONE : child_from(document, parent, span_of(document, element)->after, name);
}

Element last_child(const Document *document, Element parent, const char *name) {
  Element last = NONE;
  FOR_CHILDREN(child, document, parent, name) last = child;
  return last;
}

uint32_t count_children(const Document *document, Element parent, const char *name) {
  uint32_t count = 0;
  FOR_CHILDREN(child, document, parent, name) count++;
  return count;
}

Slice source_of(const Document *document, Element element) {
  if (element == NONE) return slice_of("");
  const Span *span = span_of(document, element);
  return (Slice){document->bytes.items + span->start, span->end - span->start};
}

Slice attributes_of(const Document *document, Element element) {
  if (element == NONE) return slice_of("");
  const Span *span = span_of(document, element);
  return tag_attributes((Slice){document->bytes.items + span->start, span->tag_end - span->start});
}

Slice raw_attribute(const Document *document, Element element, const char *name) {
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    if (slice_equals(attribute.name, name)) return attribute.value;
  }
  return (Slice){0};
}

static void put_byte(Document *document, uint32_t byte) { PUSH(&document->error, document->decoded, (char)byte); }

static void put_code_point(Document *document, uint32_t code) {
  static const uint32_t FIRST_BYTES[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  put_byte(document, FIRST_BYTES[more] | code >> (6 * more));
  while (more--) put_byte(document, 0x80 | (code >> (6 * more) & 0x3F));
}

// Takes what stands between a reference's ampersand and its semicolon.
static uint32_t code_point_of(Slice name) {
  static const struct {
    const char *name;
    uint32_t code;
  } BUILT_IN[] = {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};
  for (size_t i = 0; i < LENGTH_OF(BUILT_IN); i++) {
    if (slice_equals(name, BUILT_IN[i].name)) return BUILT_IN[i].code;
  }
  bool is_hexadecimal = slice_starts_with(name, "#x");
  uint32_t code = slice_starts_with(name, "#")
                      ? (uint32_t)strtoul(name.chars + 1 + is_hexadecimal, NULL, is_hexadecimal ? 16 : 10)
                      : 0;
  return code ? code : '?';
}

typedef enum { IN_ATTRIBUTE, IN_TEXT, IN_CDATA } Context;

// Appends characters as an XML parser reports them: with one byte for each line end, which is a space in an attribute.
static void append_decoded(Document *document, Slice raw, Context context) {
  while (raw.length && !failed(&document->error)) {
    char spare[LATIN1_CHARACTER_BYTES];
    Slice piece = utf8_take(&raw, spare);
    for (const char *at = piece.chars, *end = slice_end(piece); at < end; at++) {
      const char *close = *at == '&' && context != IN_CDATA ? memchr(at, ';', (size_t)(end - at)) : NULL;
      if (close) put_code_point(document, code_point_of(slice_between(at + 1, close)));
      else if (*at == '\r' && at + 1 < end && at[1] == '\n') continue;
      else if (context == IN_ATTRIBUTE && is_xml_space(*at)) put_byte(document, ' ');
      else put_byte(document, *at == '\r' ? '\n' : (uint8_t)*at);
      if (close) at = close;
    }
  }
}

static Slice decoded_so_far(const Document *document) {
  return document->decoded.count ? (Slice){document->decoded.items, document->decoded.count} : slice_of("");
}

Slice decoded_value(Document *document, Slice raw) {
  size_t plain = 0;
  while (plain < raw.length && (signed char)raw.chars[plain] >= ' ' && raw.chars[plain] != '&') plain++;
  if (plain == raw.length) return raw;
  document->decoded.count = 0;
  append_decoded(document, raw, IN_ATTRIBUTE);
  return decoded_so_far(document);
}

Text attribute_id(Document *document, Element element, const char *name) {
  return document_intern(document, decoded_value(document, raw_attribute(document, element, name)));
}

const char *attribute_text(Document *document, Element element, const char *name) {
  return text_of(document, attribute_id(document, element, name));
}

bool attribute_is(Document *document, Element element, const char *name, const char *value) {
  Slice raw = raw_attribute(document, element, name);
  return raw.chars && slice_equals(decoded_value(document, raw), value);
}

double attribute_number(Document *document, Element element, const char *name) {
  Slice raw = raw_attribute(document, element, name);
  double value = NAN;
  if (raw.length) number_parse(decoded_value(document, raw), &value);
  return value;
}

const char *content_text(Document *document, Element element) {
  document->decoded.count = 0;
  uint32_t depth = 0;
  for (Slice rest = source_of(document, element); rest.length;) {
    Token token = take_token(&rest);
    depth += (token.kind == TOKEN_START) - (token.kind == TOKEN_END);
    if (depth == 1 && token.kind == TOKEN_TEXT) append_decoded(document, token.bytes, IN_TEXT);
    if (depth == 1 && token.kind == TOKEN_CDATA)
      append_decoded(document,
                     slice_between(token.bytes.chars + strlen("<![CDATA["), slice_end(token.bytes) - strlen("]]>")),
                     IN_CDATA);
  }
  return text_of(document, document_intern(document, slice_trim(decoded_so_far(document))));
}
