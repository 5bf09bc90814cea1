// Works the pedals and the wheel for the follower.
#pragma once

#include "sim/world.h"

// Eases towards the wanted acceleration, and steers for the waypoints by pure pursuit.
void work_controls(Simulation *sim);
// Returns the curvature that pure pursuit asks of the rear axle, for an ego in this pose that has come to `along`.
double pursuit_curvature(const Simulation *sim, const Footprint *pose, double along, double speed);
