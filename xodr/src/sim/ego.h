// The vehicle that the caller or the follower drives.
#pragma once

#include "sim/world.h"

typedef struct {
  Vec3 centre;
  double heading, speed, length, width;
  Way way; // It is on this way, or near it, and at this s.
  double s;
} EgoStart;

// Returns the start of an ego of the usual size. The place must be valid.
EgoStart ego_on_lane(const Map *map, xodr_lane_place place, double speed);
void place_ego(Simulation *simulation, const EgoStart *start);
// Changes its motion for one tick, by its controls.
void drive_ego(Simulation *simulation);
// Finds its footprint, its lane and its place on the route from its motion.
void land_ego(Simulation *simulation);
// Records whom it has begun to touch. The world must have been surveyed since anyone moved.
void find_collisions(Simulation *simulation);
