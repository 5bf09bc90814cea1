// Follows the ego along the route that counts.
#pragma once

#include "sim/world.h"

// Replaces the route by copies of these finite points, of which there are none or at least two.
void keep_route(Simulation *sim, const Vec3 *points, uint32_t count);
// Returns why the run is over, if it is.
xodr_finish judge_progress(Simulation *sim);
double route_completion(const Score *score);
// Returns how far a point is from the next metres of the route. That is infinite without a route.
double distance_to_route_ahead(const Score *score, Vec3 point, double metres);
