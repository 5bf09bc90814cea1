// The exports of geometry.wasm, which web/geometry/module.ts declares. Most read their arguments from `numbers`, as the
// doubles of the structs in order, and write their result over them.
#include <xodr/geometry.h>

#include "../boundary.h"

static union {
  xodr_cubic cubics[2];
  struct {
    xodr_point point;
    xodr_arc arc;
  } to_arc;
  xodr_nearest nearest;
  xodr_box box;
  xodr_engine_box engine_box;
  xodr_segment segment;
} numbers;

_Static_assert(sizeof numbers == 9 * sizeof(double) && sizeof(xodr_hit) == 16, "web/geometry");

EXPORT(numbers) void *get_numbers(void) { return &numbers; }
EXPORT(cubicValue) double value(double x) { return xodr_cubic_value(numbers.cubics[0], x); }
EXPORT(cubicSlope) double slope(double x) { return xodr_cubic_slope(numbers.cubics[0], x); }
EXPORT(cubicShift) void shift(double by) { numbers.cubics[0] = xodr_cubic_shift(numbers.cubics[0], by); }
EXPORT(cubicScale) void scale(double by) { numbers.cubics[0] = xodr_cubic_scale(numbers.cubics[0], by); }
EXPORT(cubicSum) void sum(void) { numbers.cubics[0] = xodr_cubic_sum(numbers.cubics[0], numbers.cubics[1]); }

EXPORT(nearestOnArc) void nearest_on_arc(void) {
  xodr_nearest nearest = xodr_nearest_on_arc(numbers.to_arc.point, numbers.to_arc.arc);
  numbers.nearest = nearest;
}

EXPORT(toEngine) void to_engine(xodr_frame frame) {
  xodr_engine_box box = xodr_box_to_engine(numbers.box, frame);
  numbers.engine_box = box;
}

EXPORT(fromEngine) void from_engine(xodr_frame frame) {
  xodr_box box = xodr_box_from_engine(numbers.engine_box, frame);
  numbers.box = box;
}

EXPORT(treeCreate) xodr_rtree *tree_create(void) { return xodr_rtree_create(); }
EXPORT(treeFree) void tree_free(xodr_rtree *tree) { xodr_rtree_free(tree); }
EXPORT(treeAdd) bool tree_add(xodr_rtree *tree, const xodr_segment *items, uint32_t count) {
  return xodr_rtree_add(tree, items, count);
}

EXPORT(treeNearest) uint32_t tree_nearest(const xodr_rtree *tree, xodr_hit *hits, uint32_t capacity, double reach) {
  return xodr_rtree_nearest(tree, numbers.segment.start, reach, NULL, hits, capacity);
}

EXPORT(treeWithin) uint32_t tree_within(const xodr_rtree *tree, uint32_t *items, uint32_t capacity) {
  return xodr_rtree_within(tree, numbers.segment.start, numbers.segment.end, NULL, items, capacity);
}

EXPORT(treeCrossing) uint32_t tree_crossing(const xodr_rtree *tree, uint32_t *items, uint32_t capacity) {
  return xodr_rtree_crossing(tree, numbers.segment, NULL, items, capacity);
}
