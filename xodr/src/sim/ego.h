// The vehicle that the caller or the follower drives.
#pragma once

#include "sim/world.h"

void place_ego(Simulation *simulation, xodr_lane_place place, double speed);
// Drives it for one tick, by its controls.
void move_ego(Simulation *simulation);
// Records whom it has begun to touch. The world must have been surveyed since anyone moved.
void find_collisions(Simulation *simulation);
