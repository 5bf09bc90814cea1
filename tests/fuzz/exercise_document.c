// Opens any bytes as a document, checks, fixes and edits it, and takes it all back.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xodr/compare.h>
#include <xodr/edits.h>
#include <xodr/fix.h>

#include "exercise.h"

enum { EDIT_KINDS = 18, PATH_BYTES = 600, ID_BYTES = 80 };

static bool is_out_of_memory(const xodr_error *error) {
  return error->code && strcmp(error->code, "out-of-memory") == 0;
}

static xodr_document *open_small(const uint8_t *bytes, size_t size, xodr_error *error) {
  xodr_document_options options = xodr_document_defaults();
  options.limits = (xodr_limits){.road_length = 5000, .network_length = 20000, .repeats = 2000, .triangles = 60000};
  return xodr_document_open(bytes, size, &options, error);
}

static void check_and_fix(xodr_document *document, xodr_error *error) {
  xodr_check *check = xodr_check_document(document, NULL, error);
  xodr_finding finding;
  for (uint32_t i = 0; check && xodr_get_finding(check, i, &finding); i++)
    PROMISE(finding.line > 0 && *finding.message && *finding.path == '/');
  xodr_check_free(check);
  if (!error->code) xodr_repairs_free(xodr_fix_document(document, NULL, NULL, 0, error));
}

static bool edit(xodr_document *document, uint32_t kind, const char *path, const xodr_road_range *where,
                 xodr_error *error) {
  xodr_written_lane from = {where->road, where->lane, 0}, to = {"2", where->lane, 0};
  xodr_destination place = {where->road, 5, -3, NAN, NAN};
  switch (kind) {
  case 0: return xodr_set_attribute(document, path, "name", "<\"\xC3\xA4'>", error);
  case 1: return xodr_add_element(document, path, "<userData><a/></userData>", XODR_NONE, error);
  case 2: return xodr_set_speed_limit(document, where, 10, error);
  case 3: return xodr_set_lane_type(document, where, "bus", error);
  case 4: return xodr_set_lane_width(document, where, 3, 2, error);
  case 5: return xodr_set_road_mark(document, where, &(xodr_mark_change){"solid", .width = NAN}, error);
  case 6: return xodr_add_lane(document, where, "driving", 3, 2, error);
  case 7: return xodr_link_lanes(document, &from, &to, error);
  case 8: return xodr_unlink_lanes(document, &from, &to, error);
  case 9: return xodr_add_signal(document, &place, NULL, 0, error) != XODR_NONE;
  case 10: return xodr_move_element(document, "/OpenDRIVE/road/objects/object", &place, error) != XODR_NONE;
  case 11: return xodr_delete_element(document, "/OpenDRIVE/road/signals/signal", error);
  case 12: return xodr_remove_lane(document, where, error);
  case 13: return xodr_set_georeference(document, "+proj=utm ]]>", error);
  case 14: return xodr_replace_element(document, path, "<link>\n</link>", error);
  case 15: return xodr_remove_element(document, path, error);
  case 16: return xodr_crop_to_box(document, (xodr_bounds){{-50, -50}, {50, 50}}, error);
  default: return xodr_delete_road(document, where->road, error);
  }
}

// Most edits may be refused, but one that is must change nothing.
static void edit_all(xodr_document *document, size_t seed, xodr_error *error) {
  for (uint32_t kind = 0; kind < EDIT_KINDS && !error->code; kind++) {
    char path[PATH_BYTES] = "/OpenDRIVE", road[ID_BYTES] = "";
    xodr_element element;
    if (xodr_get_element(document, (uint32_t)(seed * (kind + 1) % xodr_element_count(document)), &element))
      (void)snprintf(path, sizeof path, "%s", element.path);
    bool has_road = xodr_get_element(document, xodr_find_element(document, "/OpenDRIVE/road", NULL), &element);
    for (uint32_t i = 0; has_road && i < element.attribute_count; i++) {
      if (strcmp(element.attributes[i].name, "id") == 0)
        (void)snprintf(road, sizeof road, "%s", element.attributes[i].value);
    }
    xodr_road_range where = {road, true, seed % 3 ? -1 : 1, seed % 5 ? 2 : NAN, seed % 7 ? 9 : NAN};
    uint32_t revision = xodr_document_history(document).revision;
    if (!edit(document, kind, path, &where, error))
      PROMISE(error->code && xodr_document_history(document).revision == revision);
    PROMISE(!error->code || strcmp(error->code, "internal") != 0);
    if (!is_out_of_memory(error)) error->code = NULL;
  }
}

// The edited text must still be XML, whose elements are where the document thinks they are.
static void reopen(xodr_document *document, xodr_document *original, xodr_error *error) {
  xodr_text text = xodr_document_text(document);
  xodr_document *fresh = open_small(text.bytes, text.size, error);
  PROMISE(fresh ? xodr_element_count(fresh) == xodr_element_count(document) : is_out_of_memory(error));
  xodr_element own, other;
  for (uint32_t i = 0; fresh && xodr_get_element(fresh, i, &other) && xodr_get_element(document, i, &own); i++)
    PROMISE(own.start == other.start && own.end == other.end && own.line == other.line && own.parent == other.parent);
  if (fresh) xodr_comparison_free(xodr_compare_documents(original, fresh, NULL, error));
  xodr_document_free(fresh);
}

const char *exercise_document(const uint8_t *bytes, size_t size) {
  xodr_error error;
  xodr_document *original = open_small(bytes, size, &error);
  xodr_document *document = original ? open_small(bytes, size, &error) : NULL;
  if (document) {
    check_and_fix(document, &error);
    edit_all(document, size, &error);
    if (!error.code) reopen(document, original, &error);
    while (xodr_undo(document)) continue;
    xodr_text text = xodr_document_text(document);
    PROMISE(text.size == size && memcmp(text.bytes, bytes, size) == 0);
  }
  xodr_document_free(document);
  xodr_document_free(original);
  return error.code;
}
