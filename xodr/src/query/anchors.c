#include "query/anchors.h"

#include <xodr/geometry.h>
#include <xodr/spatial.h>

#include "geom/polygon.h"
#include "model/shapes.h"
#include "query/edges.h"

#define RUN_SPACING 8.0 // metres between the anchors of a continuous repeat
#define FIRST_REACH 16.0 // A search for the nearest starts this many metres wide, and widens until it has enough.
// Beside a tight bend, a stretch of a repeat can be longer than its range of s. This factor allows for that.
#define BEND_ALLOWANCE 1.5
enum { MAX_REPEAT_ANCHORS = 2000 };

static void add_anchor(Map *map, xodr_error *error, Anchor anchor) {
  PUSH(error, map->anchors, anchor);
  rtree_add(error, &map->anchor_index, &(Box){anchor.position, anchor.position}, anchor.reach);
}

static double corners_reach(const ObjectShape *shape, const Outline *all, Range outlines) {
  double reach = 0;
  FOR_RANGE(i, outlines) {
    FOR_RANGE(j, all[i].corners) {
      const Corner *corner = &shape->map->corners.items[j];
      Vec3 away = corner->is_local ? (Vec3){corner->along, corner->across, corner->up}
                                   : subtract(corner_point(shape, corner), shape->at.origin);
      reach = greater(norm(away), reach);
    }
  }
  return reach;
}

// Returns how far the foot of one copy can lie from its origin. fmax passes over sizes that are not given.
static double shape_reach(const ObjectShape *shape) {
  const Map *map = shape->map;
  double box = fmax(norm2(or_else(shape->length, 0), or_else(shape->width, 0)) / 2, shape->radius);
  return greater(box, greater(corners_reach(shape, map->outlines.items, shape->object->outlines),
                              corners_reach(shape, map->polylines.items, shape->object->polylines)));
}

static void add_repeat(Map *map, xodr_error *error, const ObjectShape *original, uint32_t index, uint32_t key) {
  const Repeat *repeat = &map->repeats.items[index];
  RepeatSpan span = repeat_span(map, original->object, repeat);
  double count = span.is_continuous ? ceil((span.to - span.from) / RUN_SPACING) : span.count;
  double step = span.is_continuous ? (span.to - span.from) / count : repeat->distance;
  uint32_t anchors = (uint32_t)lesser(count, MAX_REPEAT_ANCHORS);
  if (!anchors) return;
  // Sizes change evenly along a repeat, so one of its ends is the largest.
  ObjectShape ends[2] = {repeated_shape(original, repeat, span.from), repeated_shape(original, repeat, span.to)};
  double size = greater(shape_reach(&ends[0]), shape_reach(&ends[1]));
  for (uint32_t i = 0; i < anchors && map->anchors.count < map->limits.repeats + map->signals.count; i++) {
    double from = span.from + step * floor(count * i / anchors),
           to = span.from + step * (floor(count * (i + 1) / anchors) - !span.is_continuous);
    Vec3 start = repeat_placement(map, original->object, repeat, from).origin;
    double length =
        to > from ? greater(to - from, plan_distance(start, repeat_placement(map, original->object, repeat, to).origin))
                  : 0;
    add_anchor(map, error, (Anchor){start, BEND_ALLOWANCE * length + size, from, to, key, index});
  }
}

static void add_object(Map *map, xodr_error *error, const Object *object, uint32_t key) {
  uint32_t before = map->anchors.count;
  ObjectShape shape = object_shape(map, object);
  FOR_RANGE(i, object->repeats) add_repeat(map, error, &shape, i, key);
  if (map->anchors.count > before) return;
  // The length of a bridge or a tunnel runs on along its road.
  double length = object->kind >= OBJECT_BRIDGE ? clamp(or_else(object->length, 0), 0,
                                                        greater(map->roads.items[object->road].length - object->s, 0))
                                                : NAN;
  add_anchor(map, error, (Anchor){shape.at.origin, or_else(length, shape_reach(&shape)), 0, length, key, NONE});
}

void anchors_build(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->signals, 0))
    add_anchor(
        map, error,
        (Anchor){signal_placement(map, &map->signals.items[i]).origin, .key = SIGNAL_KEY_BASE + i, .repeat = NONE});
  FOR_RANGE(i, SINCE(map->objects, 0)) add_object(map, error, &map->objects.items[i], OBJECT_KEY_BASE + i);
  if (!failed(error)) rtree_pack(error, &map->anchor_index);
}

// Measures from a point, or tests a box, against one anchor's edges.
typedef struct {
  EdgeVisitor visitor;
  Vec3 point;
  const Box *box; // NULL when measuring
  double distance; // in plan; 0 once the box is touched
  bool is_inside, is_level; // Whether the point lies in the copy so far, and the box is at the height of any of it.
} Probe;

static void probe_edge(EdgeVisitor *visitor, const Edge *edge) {
  Probe *probe = (Probe *)visitor;
  const Box *box = probe->box;
  if (edge->is_closed && edge_crosses_ray(edge->from, edge->to, probe->point)) probe->is_inside = !probe->is_inside;
  if (!box) {
    Vec3 from = {edge->from.x, edge->from.y, 0}, to = {edge->to.x, edge->to.y, 0};
    probe->distance = lesser(xodr_nearest_on_segment(probe->point, from, to).distance, probe->distance);
    return;
  }
  // The edge is clipped to the box along each axis in turn. A body reaches the box from as far below as it is high.
  const double starts[] = {edge->from.x, edge->from.y, edge->from.z}, ends[] = {edge->to.x, edge->to.y, edge->to.z};
  const double lows[] = {box->min.x, box->min.y, box->min.z - edge->height},
               highs[] = {box->max.x, box->max.y, box->max.z};
  double first = 0, last = 1;
  for (int axis = 0; axis < 3; axis++) {
    double run = ends[axis] - starts[axis];
    bool overlaps = greater(starts[axis], ends[axis]) >= lows[axis] && lesser(starts[axis], ends[axis]) <= highs[axis];
    if (axis == 2 && overlaps) probe->is_level = true;
    if (!overlaps) last = -1;
    if (run == 0) continue;
    first = greater(((run > 0 ? lows : highs)[axis] - starts[axis]) / run, first);
    last = lesser(((run > 0 ? highs : lows)[axis] - starts[axis]) / run, last);
  }
  if (first <= last) probe->distance = 0;
}

static void probe_copy(EdgeVisitor *visitor) {
  Probe *probe = (Probe *)visitor;
  if (probe->is_inside && (probe->is_level || !probe->box)) probe->distance = 0;
  probe->is_inside = probe->is_level = false;
}

static double probe_anchor(const Map *map, const Anchor *anchor, Vec3 point, const Box *box) {
  Probe probe = {{probe_edge, probe_copy}, {point.x, point.y, 0}, box, INFINITY};
  visit_edges(map, anchor, &probe.visitor);
  return probe.distance;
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
      if (anchor->key - key_base >= key_count) continue;
      double distance = probe_anchor(map, anchor, (Vec3){point.x, point.y, 0}, NULL);
      if (distance <= reach) PUSH(error, *found, (xodr_nearby){distance, anchor->key});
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
    const Anchor *anchor = &map->anchors.items[i];
    // A box that no edge touches lies wholly inside or outside, so one of its corners tells.
    if (probe_anchor(map, anchor, box->min, box) == 0) PUSH(error, *keys, anchor->key);
  }
}
