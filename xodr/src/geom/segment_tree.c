// The public R-tree: the packed tree in plan, and a short tail of recent items that is searched one by one.
#include <xodr/geometry.h>

#include "geom/rtree.h"

#define MAX_COORDINATE 1e15
#define TOUCHING 1e-9 // metres
enum { MIN_TAIL = 64 };

struct xodr_rtree {
  ARRAY(xodr_segment) segments;
  RTree packed;
  uint32_t packed_count;
};

xodr_rtree *xodr_rtree_create(void) { return calloc(1, sizeof(xodr_rtree)); }

void xodr_rtree_free(xodr_rtree *tree) {
  if (!tree) return;
  free(tree->segments.items);
  free(tree->packed.nodes.items);
  free(tree);
}

static Box segment_box(xodr_segment segment) {
  Box box = {segment.start, segment.start};
  box_include(&box, segment.end);
  return box;
}

// Without the memory for it, the tail just stays long.
static void repack(xodr_rtree *tree) {
  xodr_error error = {0};
  RTree packed = {0};
  for (uint32_t i = 0; i < tree->segments.count && !failed(&error); i++) {
    Box box = segment_box(tree->segments.items[i]);
    rtree_add(&error, &packed, &box, TOUCHING);
  }
  if (!failed(&error)) rtree_pack(&error, &packed);
  free(failed(&error) ? packed.nodes.items : tree->packed.nodes.items);
  if (failed(&error)) return;
  tree->packed = packed;
  tree->packed_count = tree->segments.count;
}

bool xodr_rtree_add(xodr_rtree *tree, const xodr_segment *items, uint32_t count) {
  xodr_error error = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (!(norm(items[i].start) <= MAX_COORDINATE && norm(items[i].end) <= MAX_COORDINATE)) return false;
  }
  if (!RESERVE(&error, tree->segments, count)) return false;
  for (uint32_t i = 0; i < count; i++) tree->segments.items[tree->segments.count++] = items[i];
  if (tree->segments.count - tree->packed_count > MIN_TAIL + 4 * sqrt(tree->packed_count)) repack(tree);
  return true;
}

static bool accepts(const xodr_filter *filter, uint32_t item) {
  return !filter || filter->accepts(item, filter->context);
}

typedef struct {
  const xodr_rtree *tree;
  const xodr_filter *filter;
  Vec3 point;
  double reach; // shrinks once the hits are full
  xodr_hit *hits;
  uint32_t count, capacity;
} NearestSearch;

static bool is_before(xodr_hit a, xodr_hit b) {
  return a.distance < b.distance || (a.distance == b.distance && a.item < b.item);
}

static void offer(NearestSearch *search, uint32_t item) {
  xodr_segment segment = search->tree->segments.items[item];
  xodr_hit hit = {item, xodr_nearest_on_segment(search->point, segment.start, segment.end).distance};
  bool is_full = search->count == search->capacity;
  if (!(hit.distance <= search->reach) || (is_full && !is_before(hit, search->hits[search->count - 1])) ||
      !accepts(search->filter, item))
    return;
  uint32_t at = is_full ? search->count - 1 : search->count++;
  for (; at && is_before(hit, search->hits[at - 1]); at--) search->hits[at] = search->hits[at - 1];
  search->hits[at] = hit;
  if (search->count == search->capacity) search->reach = search->hits[search->count - 1].distance;
}

static double gap_in_plan(const NearestSearch *search, const RTreeNode *node) {
  double x = search->point.x - search->tree->packed.origin.x, y = search->point.y - search->tree->packed.origin.y;
  return norm2(x - clamp(x, node->min_x, node->max_x), y - clamp(y, node->min_y, node->max_y));
}

// The nearest child first, so that the reach shrinks early.
static void descend(NearestSearch *search, const RTreeNode *node) {
  if (!node->child_count) {
    offer(search, node->first);
    return;
  }
  const RTreeNode *children = &search->tree->packed.nodes.items[node->first];
  double gaps[RTREE_FANOUT];
  for (uint32_t i = 0; i < node->child_count; i++) gaps[i] = gap_in_plan(search, &children[i]);
  for (;;) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < node->child_count; i++) best = gaps[i] < gaps[best] ? i : best;
    if (isinf(gaps[best]) || !(gaps[best] <= search->reach)) return;
    gaps[best] = INFINITY;
    descend(search, &children[best]);
  }
}

uint32_t xodr_rtree_nearest(const xodr_rtree *tree, xodr_point point, double max_distance, const xodr_filter *filter,
                            xodr_hit *hits, uint32_t capacity) {
  NearestSearch search = {tree, filter, point, max_distance, hits, 0, capacity};
  if (!capacity) return 0;
  if (tree->packed_count) descend(&search, &tree->packed.nodes.items[tree->packed.nodes.count - 1]);
  for (uint32_t item = tree->packed_count; item < tree->segments.count; item++) offer(&search, item);
  return search.count;
}

// Narrows `shares` to the part of a way that lies between two limits, on one axis.
static bool clip_axis(double from, double to, double low, double high, double shares[2]) {
  if (from == to) return low <= from && from <= high;
  double a = (low - from) / (to - from), b = (high - from) / (to - from);
  shares[0] = greater(lesser(a, b), shares[0]);
  shares[1] = lesser(greater(a, b), shares[1]);
  return low <= high && shares[0] <= shares[1];
}

// The query holds a box's least and greatest corner.
static bool reaches_box(xodr_segment item, xodr_segment query) {
  double shares[2] = {0, 1};
  return clip_axis(item.start.x, item.end.x, query.start.x, query.end.x, shares) &&
         clip_axis(item.start.y, item.end.y, query.start.y, query.end.y, shares) &&
         clip_axis(item.start.z, item.end.z, query.start.z, query.end.z, shares);
}

// In the query's own frame it is a very thin box.
static bool crosses(xodr_segment item, xodr_segment query) {
  double length = plan_distance(query.start, query.end);
  Vec3 way = subtract(query.end, query.start), from = subtract(item.start, query.start),
       to = subtract(item.end, query.start);
  Vec2 back = length > 0 ? (Vec2){way.x / length, -way.y / length} : (Vec2){1, 0};
  Vec2 a = rotate2((Vec2){from.x, from.y}, back), b = rotate2((Vec2){to.x, to.y}, back);
  return reaches_box((xodr_segment){{a.x, a.y, 0}, {b.x, b.y, 0}},
                     (xodr_segment){{-TOUCHING, -TOUCHING, 0}, {length + TOUCHING, TOUCHING, 0}});
}

static uint32_t collect(const xodr_rtree *tree, xodr_segment query, bool (*meets)(xodr_segment, xodr_segment),
                        const xodr_filter *filter, uint32_t *items, uint32_t capacity) {
  Box box = segment_box(query);
  Vec3 far = {2 * MAX_COORDINATE, 2 * MAX_COORDINATE, 0};
  box.min = (Vec3){clamp(box.min.x, -far.x, far.x), clamp(box.min.y, -far.y, far.y), 0};
  box.max = (Vec3){clamp(box.max.x, -far.x, far.x), clamp(box.max.y, -far.y, far.y), 0};
  RTreeSearch search;
  rtree_search_box(&search, &tree->packed, &box);
  for (uint32_t count = 0, tail = tree->packed_count;;) {
    uint32_t item = rtree_next(&search);
    if (item == NONE && tail == tree->segments.count) return count;
    if (item == NONE) item = tail++;
    if (!meets(tree->segments.items[item], query) || !accepts(filter, item)) continue;
    if (count < capacity) items[count] = item;
    count++;
  }
}

uint32_t xodr_rtree_within(const xodr_rtree *tree, xodr_point min, xodr_point max, const xodr_filter *filter,
                           uint32_t *items, uint32_t capacity) {
  return collect(tree, (xodr_segment){min, max}, reaches_box, filter, items, capacity);
}

uint32_t xodr_rtree_crossing(const xodr_rtree *tree, xodr_segment segment, const xodr_filter *filter, uint32_t *items,
                             uint32_t capacity) {
  return collect(tree, segment, crosses, filter, items, capacity);
}
