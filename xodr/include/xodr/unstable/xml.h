// Reads and writes XML of any kind as a row of events, and repairs text that should be UTF-8.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../xodr.h"

// A list of bytes, which no zero ends.
typedef struct {
  uint8_t *items;
  uint32_t count, capacity;
} xodr_bytes;

// Copies the bytes as UTF-8. Each byte that is not UTF-8 is read as Latin-1, just as it is in a map.
bool xodr_repair_utf8(const void *bytes, size_t size, xodr_bytes *out, xodr_error *error);

typedef enum {
  XODR_XML_OPEN, // The element `name` starts. Its attributes follow at once.
  XODR_XML_ATTRIBUTE, // The attribute `name` has the value `text`.
  XODR_XML_NUMBER, // The attribute `name` has the value `number`. Reading never gives this kind.
  XODR_XML_TEXT, // The element holds `text`. Reading may give one run of characters in several pieces.
  XODR_XML_CLOSE // The innermost open element ends.
} xodr_xml_event_kind;

// Names include their prefixes. A string that the kind has no use for is empty.
typedef struct {
  xodr_xml_event_kind kind;
  const char *name, *text;
  double number;
} xodr_xml_event;

// ---- Reading. No DTD is loaded, and no entity is expanded but the five that XML builds in.

typedef struct xodr_xml_reader xodr_xml_reader;

typedef struct {
  const xodr_xml_event *events;
  uint32_t event_count;
} xodr_xml_batch;

// Returns NULL when out of memory.
xodr_xml_reader *xodr_xml_reader_create(uint32_t max_depth);
// Parses the next chunk of UTF-8, and gives the events that it completes. They belong to the reader, and last until its
// next call. It fails with "limit-nesting", or with "malformed-xml" and only the reason as its message.
void xodr_xml_read(xodr_xml_reader *reader, const void *bytes, size_t size, bool is_last, xodr_xml_batch *out,
                   xodr_error *error);
void xodr_xml_reader_free(xodr_xml_reader *reader);

// ---- Writing

// Writes a whole document as UTF-8. Values and text may hold anything, but names are written as they are given.
bool xodr_xml_write(const xodr_xml_event *events, uint32_t event_count, xodr_bytes *out, xodr_error *error);
