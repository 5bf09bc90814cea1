#include "document/network.h"

#include <math.h>

static const double MAX_LANE_ID = 1e9;

static void add_id(Document *document, IdKind kind, Element element) {
  Text id = attribute_id(document, element, "id");
  if (id) PUSH(&document->error, document->ids[kind], (NamedElement){id, element});
}

static void add_ids(Document *document, IdKind kind, Element road, const char *list_name, const char *name) {
  FOR_CHILDREN(list, document, road, list_name) {
    FOR_CHILDREN(item, document, list, name) add_id(document, kind, item);
  }
}

static int compare_entries(const void *first, const void *second) {
  const NamedElement *a = first, *b = second;
  return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a->element > b->element) - (a->element < b->element);
}

static void list_ids(Document *document) {
  for (int kind = 0; kind < ID_KINDS; kind++) document->ids[kind].count = 0;
  FOR_CHILDREN(junction, document, ROOT, "junction") add_id(document, ID_JUNCTION, junction);
  FOR_CHILDREN(controller, document, ROOT, "controller") add_id(document, ID_CONTROLLER, controller);
  FOR_CHILDREN(road, document, ROOT, "road") {
    add_id(document, ID_ROAD, road);
    add_ids(document, ID_SIGNAL, road, "signals", "signal");
    add_ids(document, ID_OBJECT, road, "objects", "object");
  }
  for (int kind = 0; kind < ID_KINDS; kind++) {
    if (document->ids[kind].count)
      qsort(document->ids[kind].items, document->ids[kind].count, sizeof(NamedElement), compare_entries);
  }
  document->has_ids = !failed(&document->error);
}

Element find_id(Document *document, IdKind kind, Text id) {
  if (failed(&document->error)) return NONE;
  if (!document->has_ids) list_ids(document);
  const NamedElement *entries = document->ids[kind].items;
  uint32_t low = 0, high = document->ids[kind].count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (entries[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low < document->ids[kind].count && entries[low].id == id ? entries[low].element : NONE;
}

Element require_road(Document *document, const char *id) {
  if (!id) id = "";
  Element road = find_id(document, ID_ROAD, document_intern(document, slice_of(id)));
  if (road == NONE) fail(&document->error, "unknown-road", 0, "The document has no road \"%.100s\".", id);
  return road;
}

Element lanes_of(Document *document, Element road) {
  FOR_CHILDREN(lanes, document, road, "lanes") {
    if (!attribute_is(document, lanes, "layer", "temporary")) return lanes;
  }
  return NONE;
}

Element section_at(Document *document, Element road, double s) {
  Element lanes = lanes_of(document, road), found = first_child(document, lanes, "laneSection");
  double latest = -INFINITY;
  FOR_CHILDREN(section, document, lanes, "laneSection") {
    double start = attribute_number(document, section, "s");
    if (start > s || !(start >= latest)) continue;
    latest = start;
    found = section;
  }
  return found;
}

Element next_lane(const Document *document, Element section, Element lane) {
  Element next = next_sibling(document, lane, "lane");
  Element side =
      lane == NONE ? first_child(document, section, NULL) : next_sibling(document, parent_of(document, lane), NULL);
  for (; next == NONE && side != NONE; side = next_sibling(document, side, NULL)) {
    if (is_named(document, side, "left") || is_named(document, side, "center") || is_named(document, side, "right"))
      next = first_child(document, side, "lane");
  }
  return next;
}

int32_t lane_id(Document *document, Element lane) {
  double id = attribute_number(document, lane, "id");
  return fabs(id) < MAX_LANE_ID && id == floor(id) ? (int32_t)id : 0;
}

Element lane_in(Document *document, Element section, int32_t id) {
  FOR_LANES(lane, document, section) {
    if (attribute_number(document, lane, "id") == id) return lane;
  }
  return NONE;
}

uint32_t xodr_lane_element(xodr_document *document, const char *road, int32_t lane, double s) {
  document_enter(document);
  return lane_in(document, section_at(document, require_road(document, road), s), lane);
}
