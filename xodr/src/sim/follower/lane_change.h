// Makes the lane changes that the plan needs, once the other lane is free.
#pragma once

#include "sim/world.h"

// Starts a change if one is due and safe. Otherwise it returns the pace that makes room for one, or that waits for one
// at the last chance.
double tend_lane_change(Simulation *sim);
// Asks the traffic to let a waiting ego in, at this point beside it in a lane that has this direction.
void ask_for_room(Simulation *sim, Vec3 beside, Vec2 direction);
// Whether this is traffic that will stop behind the place that the ego has asked for.
bool is_leaving_room(const Simulation *sim, const RoadUser *user);
