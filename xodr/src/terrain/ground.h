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

typedef struct GroundWork GroundWork;

// Starts to fill the heights of a grid, which must lie within the landscape if there is one. The grid, the map and the
// landscape must outlive the work. Returns NULL on failure.
GroundWork *ground_start(Grid *ground, const Map *map, GroundOptions options, xodr_error *error);
// Does a few milliseconds of the work, and returns whether any is left. After a failure, every call reports that.
bool ground_step(GroundWork *work, xodr_error *error);
void ground_free(GroundWork *work);
