// Searches an R-tree for many neighbouring points at once, so that they share the way down.
#pragma once

#include "geom/rtree.h"

// A set of a packet's points is one word, with a bit for each.
enum { PACKET_POINTS = 32 };

typedef struct {
  const RTree *tree;
  Floats4 all; // These are the limits, as in RTreeSearch, of a box around all the points.
  union {
    float each[4][PACKET_POINTS]; // These are the four limits of each point.
    Floats4 fours[4][PACKET_POINTS / 4];
  };
  uint32_t pending[RTREE_FANOUT * RTREE_MAX_DEPTH], pending_count;
} PacketSearch;

// `count` is at most PACKET_POINTS. A point that is not finite finds nothing.
void packet_search(PacketSearch *search, const RTree *tree, const Vec3 *points, uint32_t count);
// Returns the next item whose rectangle holds any point, or NONE, and sets `held` to those points. Each point meets
// its items in the order in which rtree_next would give them.
uint32_t packet_next(PacketSearch *search, uint32_t *held);
