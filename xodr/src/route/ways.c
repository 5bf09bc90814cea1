#include "route/ways.h"

Way way_beside(const Map *map, Way way, Side side) {
  Range lanes = way_section(map, way)->lanes;
  uint32_t index = (side == LEFT) == (way % 2 == 0) ? way / 2 + 1 : way / 2 - 1;
  return index - lanes.first < lanes.count ? 2 * index + way % 2 : NONE;
}

Vec3 way_point(const Map *map, Way way, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, way), s, &cross);
  uint32_t slot = way / 2 - cross.section->lanes.first;
  return lane_surface(map, &cross, slot, lane_middle(&cross, slot));
}

double way_heading(const Map *map, Way way, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, way), s, &cross);
  uint32_t slot = way / 2 - cross.section->lanes.first;
  return lane_heading(map, &cross, slot, lane_middle(&cross, slot)) + (way % 2) * PI;
}

const Passage *only_arrival(const Map *map, Way way) {
  const Passage *found = NULL;
  FOR_RANGE(i, way_lane(map, way)->arrivals) {
    const Passage *passage = &map->passages.items[i];
    if (passage->to != way || passage->to_s != way_entry(map, way)) continue;
    if (found) return NULL;
    found = passage;
  }
  return found;
}

static void add_key(Map *map, Range *list, uint32_t key) {
  uint32_t *keys = &map->edges.items[list->first], at = list->count;
  for (uint32_t i = 0; i < list->count; i++) {
    if (keys[i] == key) return;
  }
  for (list->count++; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
  keys[at] = key;
}

static void add_passage(Map *map, Range *list, const Passage *passage) {
  FOR_RANGE(i, *list) {
    const Passage *other = &map->passages.items[i];
    if (other->from == passage->from && other->to == passage->to && other->from_s == passage->from_s &&
        other->to_s == passage->to_s)
      return;
  }
  map->passages.items[list->first + list->count++] = *passage;
}

// Both lists get the room that `passages` has counted, at the same index of their arrays.
static void reserve_lists(Map *map, Range *passages, Range *keys) {
  uint32_t count = passages->count;
  *passages = *keys = (Range){map->edges.count, 0};
  for (uint32_t i = 0; i < count; i++) {
    map->edges.items[map->edges.count++] = 0;
    map->passages.items[map->passages.count++] = (Passage){0};
  }
}

void store_passages(Map *map, xodr_error *error, const Passage *passages, uint32_t count) {
  if (!count || !RESERVE(error, map->edges, 2 * (uint64_t)count) || !RESERVE(error, map->passages, 2 * (uint64_t)count))
    return;
  Lane *lanes = map->lanes.items;
  for (uint32_t i = 0; i < count; i++) {
    lanes[passages[i].from / 2].departures.count++;
    lanes[passages[i].to / 2].arrivals.count++;
  }
  FOR_RANGE(i, SINCE(map->lanes, 0)) {
    reserve_lists(map, &lanes[i].departures, &lanes[i].successors);
    reserve_lists(map, &lanes[i].arrivals, &lanes[i].predecessors);
  }
  for (const Passage *passage = passages; passage < passages + count; passage++) {
    Lane *from = &lanes[passage->from / 2], *to = &lanes[passage->to / 2];
    add_passage(map, &from->departures, passage);
    add_passage(map, &to->arrivals, passage);
    add_key(map, &from->successors, way_key(passage->to));
    add_key(map, &to->predecessors, way_key(passage->from));
  }
}
