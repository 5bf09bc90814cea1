// What changes as a run goes on, for saving and restoring it.
#pragma once

#include "sim/world.h"

// Every member of xodr_sim that a step or a call changes stands in one of these two lists, unless it is worked out
// afresh before each use. The traffic lists its own. The first has plain values, which hold no pointer, and the second
// has ARRAYs of such values.
// clang-format off
#define SIM_STATE_VALUES(X) \
  X(ticks) X(score.state) X(actors_added) \
  X(control) X(friction) X(motion) X(footprint) X(slope) X(lane) X(lane_trail) \
  X(known_route.place) \
  X(follower.state)

#define SIM_STATE_ARRAYS(X) \
  X(walkers) X(actors) X(held_lights) X(touching) X(score.events) X(score.route) X(collisions) \
  X(known_route.points) X(known_route.steps) X(known_route.manoeuvres) \
  X(follower.line) X(follower.legs) X(follower.pieces) X(follower.windows) X(follower.waypoints) X(follower.lines)
// clang-format on

// Returns a number that tells apart runs on different maps, or with different options.
uint64_t identity_of_run(const Map *map, const xodr_sim_options *options);
