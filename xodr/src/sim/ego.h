// Places the ego, moves it over the road's surface, and notices what it touches.
#pragma once

#include "sim/world.h"

// Stands the ego at rest on a place that has been checked. It comes before the traffic, which keeps clear of it.
void place_ego(Simulation *simulation, xodr_lane_place place);
// Moves the ego by one tick, after everyone else has moved.
void move_ego(Simulation *simulation);
