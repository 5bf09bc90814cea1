// The pedestrians of a run, and the ground that each takes up. The caller decides where they go.
#pragma once

#include <xodr/sim.h>

#include "base/array.h"
#include "traffic/footprint.h"

#define WALKER_RADIUS 0.25 // metres

typedef xodr_pedestrian Walker;
typedef ARRAY(Walker) Walkers;

static inline Footprint walker_body(const Walker *walker) {
  return (Footprint){walker->position, {1, 0}, WALKER_RADIUS, WALKER_RADIUS};
}

// Returns the strip from the walker to the far kerb.
Footprint walker_way_across(const Walker *walker);
// Returns what drivers keep clear of: the rest of the way while the walker is crossing, and otherwise the body.
Footprint walker_claim(const Walker *walker);
void walkers_move(Walkers *walkers, double seconds);
