// Walks the edges of what an anchor stands for, for spatial queries.
#pragma once

#include "model/map.h"

// A straight edge at the foot of an object, with the height of the body above it. A point has no length.
typedef struct {
  Vec3 from, to;
  double height;
  bool is_closed; // It is part of a closed outline. The edges of one copy enclose what it covers, less its holes.
} Edge;

typedef struct EdgeVisitor {
  void (*edge)(struct EdgeVisitor *visitor, const Edge *edge);
  void (*end_of_copy)(struct EdgeVisitor *visitor); // It may be NULL.
} EdgeVisitor;

void visit_edges(const Map *map, const Anchor *anchor, EdgeVisitor *visitor);
