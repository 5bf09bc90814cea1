#include "query/anchors.h"

#include <xodr/spatial.h>

#include "model/placement.h"

#define RUN_SPACING 2.0 // metres between the anchors of a continuous repeat
#define FIRST_REACH 16.0 // A search for the nearest starts this many metres wide, and widens until it has enough.
enum { MAX_REPEAT_ANCHORS = 2000 };

static void add_anchor(Map *map, xodr_error *error, Vec3 position, uint32_t key) {
  PUSH(error, map->anchors, (Anchor){position, key});
  rtree_add(error, &map->anchor_index, &(Box){position, position}, 0);
}

static void add_repeat(Map *map, xodr_error *error, const Object *object, const Repeat *repeat, uint32_t key) {
  RepeatSpan span = repeat_span(map, object, repeat);
  double count = span.is_continuous ? ceil((span.to - span.from) / RUN_SPACING) + 1 : span.count;
  double length = span.is_continuous ? span.to - span.from : (count - 1) * repeat->distance;
  uint32_t anchors = (uint32_t)lesser(count, MAX_REPEAT_ANCHORS);
  for (uint32_t i = 0; i < anchors && map->anchors.count < map->limits.repeats + map->signals.count; i++) {
    add_anchor(map, error,
               repeat_placement(map, object, repeat, span.from + (i ? length * i / (anchors - 1) : 0)).origin, key);
  }
}

static void add_object(Map *map, xodr_error *error, const Object *object, uint32_t key) {
  uint32_t before = map->anchors.count;
  FOR_RANGE(i, object->repeats) add_repeat(map, error, object, &map->repeats.items[i], key);
  if (map->anchors.count > before) return;
  Placement at = object_placement(map, object, object->s, object->t, object->z_offset);
  add_anchor(map, error, at.origin, key);
  FOR_RANGE(i, object->outlines) {
    FOR_RANGE(j, map->outlines.items[i].corners) {
      const Corner *corner = &map->corners.items[j];
      Vec3 position = corner->is_local ? placed(&at, corner->along, corner->across, corner->up)
                                       : placement_on_road(map, &map->roads.items[object->road], corner->along,
                                                           corner->across, corner->up)
                                             .origin;
      add_anchor(map, error, position, key);
    }
  }
}

void anchors_build(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->signals, 0))
    add_anchor(map, error, signal_placement(map, &map->signals.items[i]).origin, SIGNAL_KEY_BASE + i);
  FOR_RANGE(i, SINCE(map->objects, 0)) add_object(map, error, &map->objects.items[i], OBJECT_KEY_BASE + i);
  if (!failed(error)) rtree_pack(error, &map->anchor_index);
}

// Keeps the first `count` different keys.
static void keep_nearest(xodr_error *error, xodr_nearby_list *found, uint32_t key_base, uint32_t key_count,
                         uint32_t count) {
  bool *is_listed = calloc(key_count + 1, sizeof *is_listed);
  if (!is_listed) fail_out_of_memory(error);
  SORT_RECORDS(error, *found, SINCE(*found, 0));
  uint32_t kept = 0;
  for (uint32_t i = 0; is_listed && i < found->count && kept < count; i++) {
    xodr_nearby next = found->items[i];
    if (!is_listed[next.key - key_base]) found->items[kept++] = next;
    is_listed[next.key - key_base] = true;
  }
  found->count = kept;
  free(is_listed);
}

// Lists the nearest signals or objects, by the base of their keys.
static bool find_nearest(const Map *map, xodr_error *error, uint32_t key_base, Vec2 point, uint32_t count,
                         double max_distance, xodr_nearby_list *found) {
  found->count = 0;
  if (!require(error, isfinite(point.x) && isfinite(point.y) && max_distance >= 0,
               "The point must be finite, and the distance at least 0."))
    return false;
  uint32_t key_count = key_base == SIGNAL_KEY_BASE ? map->signals.count : map->objects.count;
  double reach = lesser(FIRST_REACH, max_distance);
  while (true) {
    RTreeSearch search;
    found->count = 0;
    rtree_search(&search, &map->anchor_index, point, reach);
    for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
      const Anchor *anchor = &map->anchors.items[i];
      double distance = norm2(anchor->position.x - point.x, anchor->position.y - point.y);
      if (anchor->key - key_base < key_count && distance <= reach)
        PUSH(error, *found, (xodr_nearby){distance, anchor->key});
    }
    keep_nearest(error, found, key_base, key_count, count);
    if (found->count == count || found->count == key_count || reach >= max_distance || failed(error))
      return !failed(error);
    reach = lesser(4 * reach, max_distance);
  }
}

bool xodr_nearest_signals(const xodr_map *map, double x, double y, uint32_t count, double max_distance,
                          xodr_nearby_list *out, xodr_error *error) {
  return find_nearest(map, CLEARED(error), SIGNAL_KEY_BASE, (Vec2){x, y}, count, max_distance, out);
}

bool xodr_nearest_objects(const xodr_map *map, double x, double y, uint32_t count, double max_distance,
                          xodr_nearby_list *out, xodr_error *error) {
  return find_nearest(map, CLEARED(error), OBJECT_KEY_BASE, (Vec2){x, y}, count, max_distance, out);
}

void anchors_within(const Map *map, xodr_error *error, const Box *box, xodr_keys *keys) {
  RTreeSearch search;
  rtree_search_box(&search, &map->anchor_index, box);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    Vec3 at = map->anchors.items[i].position;
    if (boxes_overlap(box, &(Box){at, at})) PUSH(error, *keys, map->anchors.items[i].key);
  }
}
