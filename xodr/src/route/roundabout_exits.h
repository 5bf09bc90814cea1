// Counts the exits that a route passes on a roundabout.
#pragma once

#include "route/router.h"

// Returns the index of the roundabout whose ring or whose junctions the way lies in, or NONE.
uint32_t way_roundabout(const Map *map, Way way);

// Returns the number of the exit onto `out`, counted from 1. The legs from `first` to before `end` lie in the
// roundabout. `approach` is the leg before them, or NULL if the route starts there.
uint32_t exit_number(const Map *map, const Leg *approach, const Leg *first, const Leg *end, Way out);
