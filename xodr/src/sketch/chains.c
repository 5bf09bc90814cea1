#include "sketch/chains.h"

#include "geom/rtree.h"

#define MEETING_METRES 0.01 // Ends that are this near are one point.

// The ends of the roads are numbered: road i starts at end 2i, and stops at end 2i + 1.
typedef struct {
  uint32_t others; // How many other ends it meets.
  uint32_t lowest_other; // The first of those, or NONE.
  bool is_chained; // Whether its road has been put in a chain.
} Meeting;

typedef struct {
  Sketch *sketch;
  const xodr_sketched_road *roads;
  Meeting *meetings; // By end.
} Chaining;

static Vec3 end_point(const xodr_sketched_road *roads, uint32_t end) {
  const xodr_sketched_road *road = &roads[end / 2];
  Vec2 point = road->points[end % 2 ? road->point_count - 1 : 0];
  return (Vec3){point.x, point.y, 0};
}

static void find_meetings(const Chaining *chaining, uint32_t end_count) {
  xodr_error *error = &chaining->sketch->error;
  RTree tree = {0};
  for (uint32_t end = 0; end < end_count; end++) {
    Vec3 point = end_point(chaining->roads, end);
    rtree_add(error, &tree, &(Box){point, point}, 0);
  }
  if (!failed(error)) rtree_pack(error, &tree);
  for (uint32_t end = 0; end < end_count && !failed(error); end++) {
    Vec3 point = end_point(chaining->roads, end);
    Meeting *meeting = &chaining->meetings[end];
    meeting->lowest_other = NONE;
    RTreeSearch search;
    rtree_search(&search, &tree, (Vec2){point.x, point.y}, MEETING_METRES);
    for (uint32_t other = rtree_next(&search); other != NONE; other = rtree_next(&search)) {
      if (other == end || plan_distance(point, end_point(chaining->roads, other)) >= MEETING_METRES) continue;
      meeting->others++;
      if (other < meeting->lowest_other) meeting->lowest_other = other;
    }
    if (chaining->sketch->options.junctions || meeting->others < 2 || meeting->lowest_other < end) continue;
    point.z = grid_height(chaining->sketch->grid, point.x, point.y);
    PUSH(error, chaining->sketch->problems, (xodr_sketch_problem){XODR_PROBLEM_BRANCH, end / 2, 0, point});
  }
  free(tree.nodes.items);
}

// Returns the one end that meets this end and no other, or NONE.
static uint32_t partner_of(const Chaining *chaining, uint32_t end) {
  const Meeting *meeting = &chaining->meetings[end];
  return meeting->others == 1 && chaining->meetings[meeting->lowest_other].others == 1 ? meeting->lowest_other : NONE;
}

static uint32_t road_of(uint32_t end) { return end == NONE ? NONE : end / 2; }

// Appends the road that the chain enters at this end. Its last point moves exactly onto the first of the next road.
static void add_road(const Chaining *chaining, uint32_t entry) {
  Sketch *sketch = chaining->sketch;
  const xodr_sketched_road *given = &chaining->roads[entry / 2];
  uint32_t count = given->point_count, next = partner_of(chaining, entry ^ 1);
  Vec2 *points = &sketch->points.items[sketch->points.count];
  sketch->points.count += count;
  for (uint32_t i = 0; i < count; i++) points[i] = given->points[entry % 2 ? count - 1 - i : i];
  if (next != NONE) points[count - 1] = (Vec2){end_point(chaining->roads, next).x, end_point(chaining->roads, next).y};
  chaining->meetings[entry].is_chained = chaining->meetings[entry ^ 1].is_chained = true;
  PUSH(&sketch->error, sketch->roads, (SketchedRoad){points, count, entry / 2, road_of(next)});
}

// Adds the chain that runs along this road in the road's own direction. A closed chain starts with this road.
static void add_chain(const Chaining *chaining, uint32_t road) {
  uint32_t first = 2 * road;
  for (uint32_t before = partner_of(chaining, first); before != NONE; before = partner_of(chaining, first)) {
    first = before ^ 1;
    if (first == 2 * road) break;
  }
  for (uint32_t entry = first; entry != NONE && !chaining->meetings[entry].is_chained;
       entry = partner_of(chaining, entry ^ 1))
    add_road(chaining, entry);
}

void chain_roads(Sketch *sketch, const xodr_sketched_road *roads, uint32_t count) {
  Chaining chaining = {sketch, roads, calloc(2 * (size_t)count + 1, sizeof(Meeting))};
  if (!chaining.meetings) {
    fail_out_of_memory(&sketch->error);
    return;
  }
  uint64_t point_count = 0;
  for (uint32_t i = 0; i < count; i++) point_count += roads[i].point_count;
  // The roads point into this array, so it gets all its room at once.
  if (count && RESERVE(&sketch->error, sketch->points, point_count)) find_meetings(&chaining, 2 * count);
  for (uint32_t road = 0; road < count && !failed(&sketch->error); road++) {
    if (!chaining.meetings[2 * (size_t)road].is_chained) add_chain(&chaining, road);
  }
  free(chaining.meetings);
}
