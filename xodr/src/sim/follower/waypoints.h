// Lays a waypoint for each metre ahead of the ego, on the planned lanes or else on the line. Each is looked up in the
// map once, when it comes into sight, so the work depends on the distance driven and on nothing else.
#pragma once

#include "sim/world.h"

enum { MAX_SIGHT = 400 }; // It sees at most this many waypoints ahead.

// Starts afresh from the ego. On planned lanes, the waypoints reach the lane's middle after `change_length` metres. If
// that is 0, they take as long as is comfortable.
void restart_waypoints(Simulation *sim, double change_length);
// Adds those that have come into sight, and drops those that lie well behind.
void lay_waypoints(Simulation *sim);
// Moves `nearest` and `along` on to the ego.
void find_own_waypoint(Simulation *sim);

static inline double own_station(const Follower *follower) {
  const FollowerState *state = &follower->state;
  return state->first_station + state->nearest + state->along - follower->waypoints.items[state->nearest].along;
}

// Returns the unit vector along the waypoints at one of them.
Vec2 waypoint_direction(const Follower *follower, uint32_t index);
