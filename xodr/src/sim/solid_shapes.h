// Cuts the map's objects into upright boxes, in the shapes in which they are drawn.
#pragma once

#include "model/map.h"
#include "traffic/footprint.h"

// A size that stands in for one that the file lacks reaches at most this many metres beyond the object's anchor.
#define USUAL_SOLID_REACH 1.0

typedef struct {
  Footprint box; // The z of its centre is that of its bottom.
  double top;
  double ground; // This is the z of the nearest lane.
  uint32_t key; // This is its object's.
  bool is_in_lane; // A car that keeps its lane could hit it.
} Solid;

typedef ARRAY(Solid) SolidList;

// Appends the boxes of what an anchor stands for, without their `ground` and `is_in_lane`. Paint has none.
void cut_into_solids(const Map *map, xodr_error *error, const Anchor *anchor, SolidList *out);
