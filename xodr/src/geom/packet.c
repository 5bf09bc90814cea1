#include "geom/packet.h"

typedef uint32_t Words4 __attribute__((vector_size(16)));

void packet_search(PacketSearch *search, const RTree *tree, const Vec3 *points, uint32_t count) {
  Box box = empty_box();
  for (uint32_t i = 0; i < PACKET_POINTS; i++) {
    // No comparison holds for NaN, so neither the box nor any node takes such a point in.
    Vec3 point = i < count && isfinite(points[i].x + points[i].y) ? points[i] : (Vec3){NAN, NAN, 0};
    double x = point.x - tree->origin.x, y = point.y - tree->origin.y;
    search->each[0][i] = round_up(x);
    search->each[1][i] = round_up(y);
    search->each[2][i] = round_up(-x);
    search->each[3][i] = round_up(-y);
    box_include(&box, point);
  }
  search->tree = tree;
  search->all = rtree_limits(tree, &box.min, &box.max);
  search->pending[0] = tree->nodes.count - 1;
  search->pending_count = tree->nodes.count ? 1 : 0;
}

static uint32_t points_in(const PacketSearch *search, const RTreeNode *node) {
  Words4 found = {0}, bits = {1, 2, 4, 8};
  for (int i = 0; i < PACKET_POINTS / 4; i++, bits <<= 4) {
    found |= bits & (Words4)((node->min_x <= search->fours[0][i]) & (node->min_y <= search->fours[1][i]) &
                             (-node->max_x <= search->fours[2][i]) & (-node->max_y <= search->fours[3][i]));
  }
  return found[0] | found[1] | found[2] | found[3];
}

uint32_t packet_next(PacketSearch *search, uint32_t *held) {
  const RTreeNode *nodes = search->tree->nodes.items;
  while (search->pending_count) {
    const RTreeNode *node = &nodes[search->pending[--search->pending_count]];
    *held = points_in(search, node);
    if (!*held) continue;
    if (!node->child_count) return node->first;
    search->pending_count = rtree_push_children(nodes, node, search->all, search->pending, search->pending_count);
  }
  return NONE;
}
