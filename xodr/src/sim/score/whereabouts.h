// Works out which lane a vehicle follows. Lanes overlap in junctions, so a place alone does not tell: a lane counts
// only if it has the vehicle's direction, and goes on from one that the vehicle followed before.
#pragma once

#include "sim/score/driving.h"

// Moves guesses, which may be empty, on to a vehicle's next pose, this many metres further.
void guess_lanes(const Map *map, Guesses *guesses, const Footprint *pose, double moved);
// Brings the ego's whereabouts up to date.
void find_whereabouts(Simulation *sim);

// Returns the way by which the vehicle is passing a junction, or has just passed one.
static inline Way guess_origin(const Map *map, const Guess *guess) {
  return guess->via == NONE || way_road(map, guess->way)->junction != NONE ? guess->way : guess->via;
}

static inline bool share_road_and_direction(const Map *map, Way a, Way b) {
  return a % 2 == b % 2 && way_road(map, a) == way_road(map, b);
}
