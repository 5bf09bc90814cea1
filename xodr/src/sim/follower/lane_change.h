// Makes the lane changes that the plan needs, once the other lane is free.
#pragma once

#include "sim/world.h"

// Starts a change if one is due and safe. Otherwise it returns the pace that makes room for one, or that waits for one
// at the last chance.
double tend_lane_change(Simulation *sim);
