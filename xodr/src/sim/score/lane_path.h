// The way ahead of the ego, along its lanes. At a fork it takes the route's branch, or else the straightest.
#pragma once

#include "sim/score/driving.h"

// A point as it lies to the path. `along` is infinite if the point is on another level.
typedef struct {
  double along, across; // `across` is positive to the left.
  Vec2 direction; // The path has this direction there.
} PathPlace;

// Lays the path afresh if the ego has used it up or left it, and returns the ego's place on it.
PathPlace renew_lane_path(Simulation *sim);
// Finds the nearest place that is not behind `from` metres.
PathPlace place_on_path(const LanePath *path, Vec3 point, double from);
