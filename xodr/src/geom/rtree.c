#include "geom/rtree.h"

static float round_down(double value) { return (float)(value - fabs(value) * 2e-7); }
static float round_up(double value) { return (float)(value + fabs(value) * 2e-7); }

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

// Puts a zero between each two of the low 16 bits.
static uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FFU;
  bits = (bits | bits << 4) & 0x0F0F0F0FU;
  bits = (bits | bits << 2) & 0x33333333U;
  return (bits | bits << 1) & 0x55555555U;
}

// A radix sort on the Z-order codes, which borrow `child_count`. Four passes leave the result in `nodes`.
static void sort_leaves(RTreeNode *nodes, RTreeNode *spare, uint32_t count) {
  RTreeNode all = enclose(nodes, 0, count);
  double scale = 65535 / greater(greater(all.max_x - all.min_x, all.max_y - all.min_y), 1);
  for (RTreeNode *node = nodes; node < nodes + count; node++) {
    double x = ((double)node->min_x + node->max_x) / 2 - all.min_x,
           y = ((double)node->min_y + node->max_y) / 2 - all.min_y;
    node->child_count =
        spread_bits((uint32_t)clamp(x * scale, 0, 65535)) | spread_bits((uint32_t)clamp(y * scale, 0, 65535)) << 1;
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

static bool reaches(const RTreeSearch *search, const RTreeNode *node) {
  return node->min_x <= search->max_x && node->max_x >= search->min_x && node->min_y <= search->max_y &&
         node->max_y >= search->min_y;
}

void rtree_search(RTreeSearch *search, const RTree *tree, Vec2 centre, double reach) {
  rtree_search_box(search, tree,
                   &(Box){{centre.x - reach, centre.y - reach, 0}, {centre.x + reach, centre.y + reach, 0}});
}

void rtree_search_box(RTreeSearch *search, const RTree *tree, const Box *box) {
  search->tree = tree;
  search->min_x = box->min.x - tree->origin.x;
  search->min_y = box->min.y - tree->origin.y;
  search->max_x = box->max.x - tree->origin.x;
  search->max_y = box->max.y - tree->origin.y;
  search->pending[0] = tree->nodes.count - 1;
  search->pending_count = tree->nodes.count && reaches(search, &tree->nodes.items[tree->nodes.count - 1]) ? 1 : 0;
}

uint32_t rtree_next(RTreeSearch *search) {
  const RTreeNode *nodes = search->tree->nodes.items;
  while (search->pending_count) {
    const RTreeNode *node = &nodes[search->pending[--search->pending_count]];
    if (!node->child_count) return node->first;
    for (uint32_t i = node->first; i < node->first + node->child_count; i++) {
      if (reaches(search, &nodes[i])) search->pending[search->pending_count++] = i;
    }
  }
  return NONE;
}
