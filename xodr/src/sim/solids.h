// The map's objects as things that the ego can hit and its radar can see. Each is cut into boxes when the ego first
// comes near it, so a run pays only for where it goes.
#pragma once

#include "sim/solid_shapes.h"

// A zeroed one is ready for use. It only remembers, and so is no part of a run's state.
typedef struct {
  Range *by_anchor; // Each is a range of `all`, whose `first` is one too high, and 0 until the anchor has been cut.
  SolidList all;
} Solids;

// Lists the boxes that may come within `reach` metres of a point in plan, in place of what `out` held. Those of one
// anchor stand together, and their order does not depend on earlier calls.
void find_solids(const Map *map, xodr_error *error, Solids *solids, Vec3 point, double reach, SolidList *out);
void solids_free(Solids *solids);

// Whether a vehicle's body meets the box.
bool touches_solid(const Footprint *vehicle, const Solid *solid);
