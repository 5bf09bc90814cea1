// The built-in driver. It lays waypoints ahead of the ego, and steers for them in every tick. Ten times a second, each
// thing on the way names the highest acceleration that it allows, and the ego takes the lowest of those.
#pragma once

#include "sim/world.h"

static inline bool is_following(const Simulation *sim) { return sim->follower.line.count; }
// Sets the ego's controls for one tick.
void drive_follower(Simulation *sim);
void stop_following(Follower *follower);
void follower_free(Follower *follower);
