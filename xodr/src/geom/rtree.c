#include "geom/rtree.h"

static float round_down(double value) { return (float)(value - fabs(value) * 2e-7); }

void rtree_add(xodr_error *error, RTree *tree, const Box *box, double margin) {
  if (!tree->nodes.count) tree->origin = (Vec2){box->min.x, box->min.y};
  Vec2 origin = tree->origin;
  PUSH(error, tree->nodes,
       (RTreeNode){round_down(box->min.x - margin - origin.x), round_down(box->min.y - margin - origin.y),
                   round_up(box->max.x + margin - origin.x), round_up(box->max.y + margin - origin.y),
                   tree->nodes.count, 0});
}

static RTreeNode enclose(const RTreeNode *nodes, uint32_t first, uint32_t count) {
  RTreeNode all = nodes[first];
  for (const RTreeNode *node = nodes + first + 1; node < nodes + first + count; node++) {
    if (node->min_x < all.min_x) all.min_x = node->min_x;
    if (node->min_y < all.min_y) all.min_y = node->min_y;
    if (node->max_x > all.max_x) all.max_x = node->max_x;
    if (node->max_y > all.max_y) all.max_y = node->max_y;
  }
  all.first = first;
  all.child_count = count;
  return all;
}

// The place along a Hilbert curve through a square of 16 bits. Unlike a Z-order curve it never jumps, so boxes overlap
// less.
static uint32_t hilbert_order(uint32_t x, uint32_t y) {
  uint32_t order = 0;
  for (int bit = 15; bit >= 0; bit--) {
    uint32_t is_right = x >> bit & 1, is_up = y >> bit & 1;
    order = order << 2 | (3 * is_right ^ is_up);
    // The lower quarters hold the curve transposed, and the right one mirrored too.
    uint32_t mirror = -(is_right & ~is_up), swap = (x ^ y) & (is_up - 1);
    x ^= swap ^ mirror;
    y ^= swap ^ mirror;
  }
  return order;
}

// A radix sort on those codes, which borrow `child_count`. Four passes leave the result in `nodes`.
static void sort_leaves(RTreeNode *nodes, RTreeNode *spare, uint32_t count) {
  RTreeNode all = enclose(nodes, 0, count);
  double scale = 65535 / greater(greater(all.max_x - all.min_x, all.max_y - all.min_y), 1);
  for (RTreeNode *node = nodes; node < nodes + count; node++) {
    double x = ((double)node->min_x + node->max_x) / 2 - all.min_x,
           y = ((double)node->min_y + node->max_y) / 2 - all.min_y;
    node->child_count = hilbert_order((uint32_t)clamp(x * scale, 0, 65535), (uint32_t)clamp(y * scale, 0, 65535));
  }
  for (int pass = 0; pass < 4; pass++) {
    RTreeNode *from = pass % 2 ? spare : nodes, *to = pass % 2 ? nodes : spare;
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i].child_count >> 8 * pass & 255) + 1]++;
    for (int i = 0; i < 256; i++) starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i].child_count >> 8 * pass & 255]++] = from[i];
  }
  for (uint32_t i = 0; i < count; i++) nodes[i].child_count = 0;
}

void rtree_pack(xodr_error *error, RTree *tree) {
  uint32_t count = tree->nodes.count;
  if (!count || !RESERVE(error, tree->nodes, count + RTREE_MAX_DEPTH)) return;
  RTreeNode *nodes = tree->nodes.items;
  sort_leaves(nodes, nodes + count, count);
  for (uint32_t start = 0, end = count; end - start > 1; start = end, end = tree->nodes.count) {
    for (uint32_t first = start; first < end; first += RTREE_FANOUT) {
      nodes[tree->nodes.count++] = enclose(nodes, first, end - first < RTREE_FANOUT ? end - first : RTREE_FANOUT);
    }
  }
}

void rtree_search(RTreeSearch *search, const RTree *tree, Vec2 centre, double reach) {
  rtree_search_box(search, tree,
                   &(Box){{centre.x - reach, centre.y - reach, 0}, {centre.x + reach, centre.y + reach, 0}});
}

void rtree_search_box(RTreeSearch *search, const RTree *tree, const Box *box) {
  search->tree = tree;
  search->limits = rtree_limits(tree, &box->min, &box->max);
  search->pending[0] = tree->nodes.count - 1;
  search->pending_count =
      tree->nodes.count && rtree_reaches(search->limits, &tree->nodes.items[tree->nodes.count - 1]) ? 1 : 0;
}

uint32_t rtree_next(RTreeSearch *search) {
  const RTreeNode *nodes = search->tree->nodes.items;
  Floats4 limits = search->limits;
  uint32_t count = search->pending_count, found = NONE;
  while (count && found == NONE) {
    const RTreeNode *node = &nodes[search->pending[--count]];
    if (!node->child_count) found = node->first;
    count = rtree_push_children(nodes, node, limits, search->pending, count);
  }
  search->pending_count = count;
  return found;
}
