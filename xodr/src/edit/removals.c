// Deletes signals, objects and roads, and crops a map.
#include <xodr/network.h>
#include <xodr/spatial.h>

#include "document/paths.h"
#include "edit/connections.h"
#include "edit/sweep.h"

bool xodr_delete_element(xodr_document *document, const char *path, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element item = require_path(document, path);
  require(&document->error, is_named(document, item, "signal") || is_named(document, item, "object"),
          "This edit needs a signal or an object.");
  Sweep sweep;
  if (sweep_open(document, &sweep)) sweep_take(&sweep, item);
  sweep_close(&sweep);
  return edit_end(document, mark, error);
}

static void require_a_road(Sweep *sweep) {
  FOR_CHILDREN(road, sweep->document, ROOT, "road") {
    if (!sweep->is_gone[road]) return;
  }
  REFUSE(sweep->document, "No road would be left.");
}

// A connecting road has no purpose without the road at either of its ends.
static void take_connecting_roads(Sweep *sweep, Element deleted) {
  Document *document = sweep->document;
  if (referred_to(document, ID_JUNCTION, deleted, "junction") != NONE) return;
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (referred_to(document, ID_JUNCTION, road, "junction") != NONE &&
        (link_target(document, link_at(document, road, false)) == deleted ||
         link_target(document, link_at(document, road, true)) == deleted))
      sweep_take(sweep, road);
  }
}

bool xodr_delete_road(xodr_document *document, const char *road, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element deleted = require_road(document, road);
  Sweep sweep;
  if (sweep_open(document, &sweep)) {
    sweep_take(&sweep, deleted);
    take_connecting_roads(&sweep, deleted);
    require_a_road(&sweep);
  }
  sweep_close(&sweep);
  return edit_end(document, mark, error);
}

static void update_bounds(Document *document) {
  static const char *const SIDES[] = {"north", "south", "east", "west"};
  Element header = first_child(document, ROOT, "header");
  for (size_t i = 0; i < LENGTH_OF(SIDES); i++) {
    const xodr_map *map = has_attribute(document, header, SIDES[i]) ? require_map(document) : NULL;
    if (!map) continue;
    xodr_header described;
    xodr_get_header(map, &described);
    xodr_bounds bounds = described.bounds;
    const double values[] = {bounds.max.y, bounds.min.y, bounds.max.x, bounds.min.x};
    stage_number(document, header, SIDES[i], values[i]);
  }
}

// Returns a flag for each element, which `crop` frees, or NULL.
static bool *new_flags(Document *document) {
  bool *flags = calloc(document->spans.count, sizeof *flags);
  if (!flags) fail_out_of_memory(&document->error);
  return flags;
}

static void crop(Document *document, bool *is_kept) {
  Sweep sweep;
  bool takes_any = false;
  if (sweep_open(document, &sweep) && is_kept) {
    sweep.takes_dangling = true;
    FOR_CHILDREN(road, document, ROOT, "road") {
      if (!is_kept[road]) sweep_take(&sweep, road);
      takes_any |= !is_kept[road];
    }
    require_a_road(&sweep);
  }
  sweep_close(&sweep);
  free(is_kept);
  if (edit_apply(document) && takes_any) update_bounds(document);
}

bool xodr_crop_to_roads(xodr_document *document, const char *const *roads, uint32_t road_count, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  bool *is_kept = new_flags(document);
  for (uint32_t i = 0; is_kept && i < road_count; i++) {
    Element road = require_road(document, roads[i]);
    if (road != NONE) is_kept[road] = true;
  }
  crop(document, is_kept);
  return edit_end(document, mark, error);
}

bool xodr_crop_to_box(xodr_document *document, xodr_bounds box, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  require(&document->error, box.min.x <= box.max.x && box.min.y <= box.max.y, "The box's min must not exceed its max.");
  box.min.z = -INFINITY;
  box.max.z = INFINITY;
  const xodr_map *map = require_map(document);
  bool *is_kept = new_flags(document);
  xodr_keys keys = {0};
  if (map && is_kept && xodr_within_box(map, box, &keys, &document->error)) {
    xodr_lane lane;
    for (uint32_t i = 0; i < keys.count && xodr_get_lane(map, keys.items[i], &lane); i++) {
      Element road = find_id(document, ID_ROAD, document_intern(document, slice_of(lane.road)));
      if (road != NONE) is_kept[road] = true;
    }
  }
  free(keys.items);
  crop(document, is_kept);
  return edit_end(document, mark, error);
}
