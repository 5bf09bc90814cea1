// Measures the ego's headway and time to collision, and notes whom it could have stopped for.
#pragma once

#include "sim/world.h"

#define IN_VIEW_SECONDS 0.5 // A note that someone is in view lapses after this long.
#define ROOM_REACH 50.0 // The room ahead is known up to this many metres.

void measure_gaps(Simulation *sim);
// Whether a road user is a pedestrian on their way across the road. If so, this gives the direction.
bool is_crossing_road(const Simulation *sim, const RoadUser *user, Vec2 *direction);
