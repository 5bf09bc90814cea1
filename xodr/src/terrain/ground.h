// Ground for a map: it meets the roads' edges, stays under every lane, and dips under bridges.
#pragma once

#include "model/map.h"
#include "terrain/grid.h"

// With a landscape, the roads are cut into it or raised from it. Without one, hills up to `relief` high stand off from
// them.
typedef struct {
  const Grid *landscape;
  uint32_t seed;
  double relief;
} GroundOptions;

// Fills the heights of a grid, which must lie within the landscape if there is one.
void ground_build(Grid *ground, const Map *map, GroundOptions options, xodr_error *error);
