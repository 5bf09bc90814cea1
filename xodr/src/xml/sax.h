// Streams UTF-8 through libxml2's push parser, and passes on what it finds as events. It keeps no tree, loads no DTD,
// and expands no entity but the five that XML builds in. This folder knows nothing of OpenDRIVE.
#pragma once

#include "xml/utf8.h"

// libxml2 describes each attribute of a tag by these pointers, in this order.
enum { ATTRIBUTE_NAME, ATTRIBUTE_PREFIX, ATTRIBUTE_URI, ATTRIBUTE_VALUE, ATTRIBUTE_VALUE_END, ATTRIBUTE_POINTERS };

// A start tag. Names are interned, as by sax_intern, and last as long as the parser. The rest lasts for one event.
typedef struct {
  const char *name; // This is the local name.
  const char *prefix; // This is NULL where the name has none.
  const char *const *attributes; // Each takes ATTRIBUTE_POINTERS entries. Defaults from a DOCTYPE are left out.
  int attribute_count;
  uint32_t line; // The tag starts on this line.
} SaxTag;

// Returns the value of the attribute whose entries start here.
static inline Slice sax_value(const char *const *attribute) {
  return (Slice){attribute[ATTRIBUTE_VALUE], (size_t)(attribute[ATTRIBUTE_VALUE_END] - attribute[ATTRIBUTE_VALUE])};
}

// This says where and why the XML is not well formed.
typedef struct {
  uint32_t line, column; // Both count from 1.
  Slice reason; // These are libxml2's words.
  bool is_unclosed_section; // A comment or a CDATA section has no end. The line is then where the search gave up.
} SaxFault;

// Each function gets the parser's `context`, and can end the parse by recording an error. The last three may be NULL.
typedef struct {
  // Returning false skips the element: neither its content nor its end is then passed on.
  bool (*start)(void *context, const SaxTag *tag);
  void (*end)(void *context);
  // This gets characters and CDATA in pieces of any size, but only while sax_want_text asks for them.
  void (*text)(void *context, Slice text);
  // The XML is not well formed. This must record an error.
  void (*malformed)(void *context, SaxFault fault);
  // A byte is not UTF-8, and is about to be read as Latin-1.
  void (*stray_byte)(void *context);
  // The DOCTYPE declares an entity or an attribute.
  void (*declaration)(void *context);
  // The document refers to an entity that is not built in.
  void (*unknown_entity)(void *context, const char *name);
} SaxHandler;

// The caller sets the first four members and zeroes the rest. The parser must not move once it is open.
typedef struct {
  const SaxHandler *handler;
  void *context;
  xodr_error *error;
  double max_depth; // Deeper nesting fails with "limit-nesting".

  uint32_t skipped_lines; // The caller counts here the lines that it drops before the first byte that it feeds.
  uint32_t skipped_columns; // It counts here the characters that it drops on that byte's own line.

  struct _xmlParserCtxt *libxml; // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): libxml2 names it.
  uint32_t depth; // This many open elements have been passed on.
  uint32_t skipped_depth; // This many more are open inside them, and are skipped.
  uint32_t last_tag_line;
  bool wants_text;
  char held[MAX_CHARACTER_BYTES]; // The last chunk ended with these bytes, which may begin a character.
  size_t held_size;
} Sax;

// Returns false when out of memory. Call sax_close either way.
bool sax_open(Sax *sax);
// Returns the address that every event will give for this name, or NULL when out of memory.
const char *sax_intern(Sax *sax, const char *name);
// Turns text events on or off. They start off, which saves a call for the indentation before every tag.
void sax_want_text(Sax *sax, bool wants_text);
// Takes chunks of any size. It does nothing once an error is recorded.
void sax_feed(Sax *sax, Slice bytes);
// Tells the parser that no more bytes follow.
void sax_finish(Sax *sax);
void sax_close(Sax *sax);

// These two return the place that the parser has reached, counted from 1.
uint32_t sax_line(const Sax *sax);
uint32_t sax_column(const Sax *sax);
// Tells whether only the root is open, and all bytes that were fed have been parsed.
bool sax_is_between_children(const Sax *sax);
// Moves the parser's place past this many line breaks and then this many characters, which it is never fed.
void sax_pass_over(Sax *sax, uint32_t lines, uint32_t columns);
