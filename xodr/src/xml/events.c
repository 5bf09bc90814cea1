// Offers the SAX parser and the writer as rows of events, for callers that cannot take a callback for each.
#include <string.h>
#include <xodr/unstable/xml.h>

#include "xml/sax.h"
#include "xml/writer.h"

struct xodr_xml_reader {
  Sax sax;
  xodr_error error;
  ARRAY(xodr_xml_event) events;
  ARRAY(char) strings; // This holds each event's name and then its text, in order, and a zero ends each.
  uint32_t waiting_line; // The parser stood on this line when the input ended. It is 0 until then.
};

static void append(xodr_xml_reader *reader, Slice text) {
  if (!text.length || !RESERVE(&reader->error, reader->strings, text.length)) return;
  memcpy(reader->strings.items + reader->strings.count, text.chars, text.length);
  reader->strings.count += (uint32_t)text.length;
}

// The event gets its pointers later, because `strings` moves as it grows. `prefix` may be NULL.
static void add_event(xodr_xml_reader *reader, xodr_xml_event_kind kind, const char *prefix, const char *name,
                      Slice text) {
  if (prefix) {
    append(reader, slice_of(prefix));
    append(reader, slice_of(":"));
  }
  append(reader, (Slice){name, strlen(name) + 1});
  append(reader, text);
  append(reader, (Slice){"", 1});
  PUSH(&reader->error, reader->events, (xodr_xml_event){.kind = kind});
}

static bool on_start(void *reader, const SaxTag *tag) {
  add_event(reader, XODR_XML_OPEN, tag->prefix, tag->name, (Slice){0});
  const char *const *entry = tag->attributes;
  for (int i = 0; i < tag->attribute_count; i++, entry += ATTRIBUTE_POINTERS)
    add_event(reader, XODR_XML_ATTRIBUTE, entry[ATTRIBUTE_PREFIX], entry[ATTRIBUTE_NAME], sax_value(entry));
  return true;
}

static void on_end(void *reader) { add_event(reader, XODR_XML_CLOSE, NULL, "", (Slice){0}); }

static void on_text(void *reader, Slice text) { add_event(reader, XODR_XML_TEXT, NULL, "", text); }

static void on_malformed(void *context, SaxFault fault) {
  xodr_xml_reader *reader = context;
  // A section without an end is reported where it starts, since the end of the file would be of no help.
  uint32_t line = fault.is_unclosed_section && reader->waiting_line ? reader->waiting_line : fault.line;
  Slice reason = slice_trim(fault.reason);
  fail(&reader->error, "malformed-xml", line, "%.*s", (int)reason.length, reason.chars);
}

static void on_unknown_entity(void *context, const char *name) {
  xodr_xml_reader *reader = context;
  fail(&reader->error, "malformed-xml", sax_line(&reader->sax), "The entity &%.60s; is not built into XML", name);
}

xodr_xml_reader *xodr_xml_reader_create(uint32_t max_depth) {
  static const SaxHandler HANDLER = {on_start, on_end, on_text, on_malformed, .unknown_entity = on_unknown_entity};
  xodr_xml_reader *reader = calloc(1, sizeof *reader);
  if (!reader) return NULL;
  reader->sax = (Sax){&HANDLER, reader, &reader->error, max_depth};
  if (!sax_open(&reader->sax)) {
    xodr_xml_reader_free(reader);
    return NULL;
  }
  sax_want_text(&reader->sax, true);
  return reader;
}

void xodr_xml_read(xodr_xml_reader *reader, const void *bytes, size_t size, bool is_last, xodr_xml_batch *out,
                   xodr_error *error) {
  reader->events.count = reader->strings.count = 0;
  sax_feed(&reader->sax, (Slice){bytes, size});
  if (is_last) {
    reader->waiting_line = sax_line(&reader->sax);
    sax_finish(&reader->sax);
  }
  if (error) *error = reader->error;
  *out = (xodr_xml_batch){reader->events.items, failed(&reader->error) ? 0 : reader->events.count};
  const char *next = reader->strings.items;
  for (uint32_t i = 0; i < out->event_count; i++) {
    xodr_xml_event *event = &reader->events.items[i];
    event->name = next;
    event->text = event->name + strlen(event->name) + 1;
    next = event->text + strlen(event->text) + 1;
  }
}

void xodr_xml_reader_free(xodr_xml_reader *reader) {
  if (!reader) return;
  sax_close(&reader->sax);
  free(reader->events.items);
  free(reader->strings.items);
  free(reader);
}

bool xodr_xml_write(const xodr_xml_event *events, uint32_t event_count, xodr_bytes *out, xodr_error *error) {
  XmlWriter writer = {.error = CLEARED(error)};
  xml_declaration(&writer);
  for (uint32_t i = 0; i < event_count; i++) {
    const xodr_xml_event *event = &events[i];
    switch (event->kind) {
    case XODR_XML_OPEN: xml_open(&writer, event->name); break;
    case XODR_XML_ATTRIBUTE: xml_attribute(&writer, event->name, event->text); break;
    case XODR_XML_NUMBER: xml_number(&writer, event->name, event->number); break;
    case XODR_XML_TEXT: xml_text(&writer, event->text); break;
    case XODR_XML_CLOSE: xml_close(&writer); break;
    }
  }
  char *text = xml_finish(&writer);
  uint32_t size = text ? (uint32_t)strlen(text) : 0;
  free(out->items);
  *out = (xodr_bytes){(uint8_t *)text, size, size};
  return text != NULL;
}
