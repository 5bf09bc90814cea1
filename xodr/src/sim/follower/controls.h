// Works the pedals and the wheel for the follower.
#pragma once

#include "sim/world.h"

// Eases towards the wanted acceleration, and steers for the waypoints by pure pursuit.
void work_controls(Simulation *sim);
