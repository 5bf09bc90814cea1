// Finds the tags and attributes in XML that libxml2 has found well formed, since its parser does not say where they
// are. On any other bytes it stays within them, and means nothing.
#pragma once

#include "base/text.h"

typedef enum { TOKEN_NONE, TOKEN_TEXT, TOKEN_CDATA, TOKEN_START, TOKEN_EMPTY, TOKEN_END, TOKEN_OTHER } TokenKind;

typedef struct {
  TokenKind kind; // TOKEN_OTHER is a comment, a processing instruction or a part of a DOCTYPE.
  Slice bytes;
} Token;

// Removes the next token from the front of `rest`.
Token take_token(Slice *rest);
// Returns the name in a start tag.
Slice tag_name(Slice tag);

// An attribute as it is written.
typedef struct {
  Slice lead; // This is the white space before its name.
  Slice name;
  Slice value; // This is what stands between its quotes.
} RawAttribute;

// Returns what follows the name in a start tag.
Slice tag_attributes(Slice tag);
// Removes the next attribute from the front of `rest`. Returns false, and leaves `rest` alone, if there is none.
bool take_attribute(Slice *rest, RawAttribute *out);

static inline bool is_xml_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
static inline const char *slice_end(Slice slice) { return slice.chars + slice.length; }
static inline Slice slice_between(const char *from, const char *to) { return (Slice){from, (size_t)(to - from)}; }
// Unlike slice_is, this minds the case of letters.
bool slice_equals(Slice slice, const char *word);
uint32_t count_lines(Slice slice);
