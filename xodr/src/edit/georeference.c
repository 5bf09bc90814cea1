// Sets where on Earth a map lies.
#include <stdio.h>

#include "edit/writing.h"

static Element require_header(Document *document) {
  Element header = first_child(document, ROOT, "header");
  if (header == NONE) REFUSE(document, "The file has no <header>.");
  return header;
}

static void stage_definition(Document *document, Element header, Element old, const char *definition) {
  static const char FORMAT[] = "<geoReference><![CDATA[%s]]></geoReference>";
  // Other characters may need references, which CDATA cannot hold.
  bool is_plain = !strstr(definition, "]]>");
  for (const char *at = definition; *at; at++) is_plain &= (signed char)*at >= ' ';
  char *xml = NULL;
  if (is_plain) {
    size_t size = sizeof FORMAT + strlen(definition);
    xml = malloc(size);
    if (!xml || snprintf(xml, size, FORMAT, definition) < 0) fail_out_of_memory(&document->error);
  } else {
    XmlWriter writer = {&document->error};
    xml_open(&writer, "geoReference");
    xml_text(&writer, definition);
    xml = xml_finish(&writer);
  }
  if (!failed(&document->error) && old == NONE) stage_child(document, header, slice_of(xml));
  else if (!failed(&document->error)) stage_replacement(document, old, slice_trim(slice_of(xml)));
  free(xml);
}

bool xodr_set_georeference(xodr_document *document, const char *definition, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element header = require_header(document), old = first_child(document, header, "geoReference");
  if (!is_given(definition)) stage_removal(document, old);
  else if (strcmp(content_text(document, old), definition) != 0) stage_definition(document, header, old, definition);
  return edit_end(document, mark, error);
}

bool xodr_set_header_offset(xodr_document *document, xodr_point shift, double heading, xodr_error *error) {
  enum { FIRST_VERSION = 5 };
  uint32_t mark = edit_begin(document);
  Element header = require_header(document), old = first_child(document, header, "offset");
  const Setting *settings =
      SETTINGS({"x", NULL, shift.x}, {"y", NULL, shift.y}, {"z", NULL, shift.z}, {"hdg", NULL, heading});
  if (old != NONE) stage_settings(document, old, settings);
  else if (minor_version(document) >= FIRST_VERSION) stage_new(document, header, "offset", settings);
  else REJECT(document, "\"%s\" needs OpenDRIVE 1.%d, and this file is older.", "offset", FIRST_VERSION);
  return edit_end(document, mark, error);
}

bool xodr_remove_header_offset(xodr_document *document, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  stage_removal(document, first_child(document, first_child(document, ROOT, "header"), "offset"));
  return edit_end(document, mark, error);
}
