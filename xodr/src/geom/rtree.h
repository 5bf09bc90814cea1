// A static R-tree over rectangles in plan, packed along a Hilbert curve.
#pragma once

#include <string.h>

#include "base/array.h"
#include "geom/vector.h"

enum { RTREE_FANOUT = 8, RTREE_MAX_DEPTH = 12 };

// Relative to the tree's origin and rounded outwards. A leaf's `first` is the item; a branch's is its first child.
typedef struct {
  float min_x, min_y, max_x, max_y;
  uint32_t first, child_count;
} RTreeNode;

typedef struct {
  ARRAY(RTreeNode) nodes; // the leaves, then each level above; the root is last
  Vec2 origin;
} RTree;

typedef float Floats4 __attribute__((vector_size(16)));

typedef struct {
  const RTree *tree;
  Floats4 limits; // max x and y, then min x and y negated, so that one comparison tests all four sides
  uint32_t pending[RTREE_FANOUT * RTREE_MAX_DEPTH], pending_count;
} RTreeSearch;

// Items are numbered in the order they are added.
void rtree_add(xodr_error *error, RTree *tree, const Box *box, double margin);
void rtree_pack(xodr_error *error, RTree *tree);

// Finds the items whose rectangles reach the square of this half size.
void rtree_search(RTreeSearch *search, const RTree *tree, Vec2 centre, double reach);
void rtree_search_box(RTreeSearch *search, const RTree *tree, const Box *box);
// The next item, or NONE.
uint32_t rtree_next(RTreeSearch *search);

// ---- These are the steps of a search, which packet.c shares.

static inline float round_up(double value) { return (float)(value + fabs(value) * 2e-7); }

static inline Floats4 rtree_limits(const RTree *tree, const Vec3 *min, const Vec3 *max) {
  return (Floats4){round_up(max->x - tree->origin.x), round_up(max->y - tree->origin.y),
                   round_up(tree->origin.x - min->x), round_up(tree->origin.y - min->y)};
}

static inline bool rtree_reaches(Floats4 limits, const RTreeNode *node) {
  typedef int64_t Halves __attribute__((vector_size(16)));
  Floats4 sides;
  memcpy(&sides, node, sizeof sides);
  Halves within = (Halves)(sides * (Floats4){1, 1, -1, -1} <= limits);
  return (within[0] & within[1]) == -1;
}

// Adds the node's children that reach the limits to the `count` that are pending, and returns the new count. It has no
// branch, since the processor could not predict one.
static inline uint32_t rtree_push_children(const RTreeNode *nodes, const RTreeNode *node, Floats4 limits,
                                           uint32_t *pending, uint32_t count) {
  for (uint32_t i = node->first, end = i + node->child_count; i < end; i++) {
    pending[count] = i;
    count += rtree_reaches(limits, &nodes[i]);
  }
  return count;
}
