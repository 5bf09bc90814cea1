// Keeps the follower behind whoever is in its way now, out of junctions that it could not leave, and off the way of
// pedestrians.
#pragma once

#include "sim/follower/outlook.h"

#define SAME_DIRECTION 0.7 // Two go the same way if the cosine of their angle is above this.

double pace_for_leaders(const Simulation *sim, const Outlook *outlook);
double pace_for_pedestrians(const Simulation *sim, const Outlook *outlook);

// Returns a vehicle's acceleration. That of a staged actor is 0.
double acceleration_of(const Simulation *sim, const RoadUser *user);
