// Finds where other ways through a junction meet the ego's horizon, and who is coming on them.
#pragma once

#include "sim/world.h"

// Fills the sensor memory's `conflicts`. Its guide must just have given this horizon.
void list_conflict_points(const Simulation *simulation, xodr_error *error, const xodr_horizon *horizon);
