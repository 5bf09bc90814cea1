// What the XML writer writes, the reader reads back, in chunks of any size.
#include <string.h>
#include <xodr/unstable/xml.h>

#include "check.h"

static const char AWKWARD[] = "\"/><b a='&amp;'>]]>\t\r\n Stra\xC3\x9F\x65 \xF0\x9F\x9A\x97";

static void check_round_trip(const xodr_bytes *xml, size_t chunk) {
  xodr_xml_reader *reader = xodr_xml_reader_create(1);
  char text[sizeof AWKWARD] = "";
  int elements = 0, attributes = 0;
  for (size_t at = 0; at < xml->count; at += chunk) {
    xodr_xml_batch batch;
    xodr_error error;
    bool is_last = at + chunk >= xml->count;
    xodr_xml_read(reader, xml->items + at, is_last ? xml->count - at : chunk, is_last, &batch, &error);
    CHECK(!error.code);
    for (const xodr_xml_event *event = batch.events; batch.event_count--; event++) {
      if (event->kind == XODR_XML_OPEN) elements++;
      if (event->kind == XODR_XML_TEXT) strncat(text, event->text, sizeof text - strlen(text) - 1);
      if (event->kind != XODR_XML_ATTRIBUTE) continue;
      CHECK(strcmp(event->text, strcmp(event->name, "g:name") == 0 ? AWKWARD : "0.3") == 0);
      attributes++;
    }
  }
  CHECK(elements == 1 && attributes == 2 && strcmp(text, AWKWARD) == 0);
  xodr_xml_reader_free(reader);
}

static void check_repair(xodr_bytes *bytes) {
  // These are a stray byte, a valid character, an overlong form, and a character that is cut short.
  static const char GIVEN[] = "\xDF\0\xC3\x9F\xC0\xAF\xE2\x82";
  static const char REPAIRED[] = "\xC3\x9F\0\xC3\x9F\xC3\x80\xC2\xAF\xC3\xA2\xC2\x82";
  CHECK(xodr_repair_utf8(GIVEN, sizeof GIVEN - 1, bytes, NULL));
  CHECK(bytes->count == sizeof REPAIRED - 1 && memcmp(bytes->items, REPAIRED, bytes->count) == 0);
}

int main(void) {
  const xodr_xml_event events[] = {
      {XODR_XML_OPEN, "a"},
      {XODR_XML_ATTRIBUTE, "g:name", AWKWARD},
      {XODR_XML_NUMBER, "s", .number = 0.1 + 0.2},
      {XODR_XML_TEXT, .text = AWKWARD},
      {XODR_XML_CLOSE},
  };
  xodr_bytes bytes = {0};
  CHECK(xodr_xml_write(events, sizeof events / sizeof *events, &bytes, NULL));
  for (size_t chunk = 1; chunk <= bytes.count; chunk++) check_round_trip(&bytes, chunk);
  check_repair(&bytes);
  xodr_error error;
  CHECK(!xodr_xml_write(&events[1], 1, &bytes, &error) && strcmp(error.code, "invalid-argument") == 0);
  xodr_free_items(bytes.items);
  return check_summary();
}
