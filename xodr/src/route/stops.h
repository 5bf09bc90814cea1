// Where the lanes that a signal governs must stop.
#pragma once

#include "route/advance.h"

// For each such lane: at the stop line that the signal links to; else at the nearest one up to 30 m before it, which
// may be on the lane before; else where the signal applies.
void find_stops(const Map *map, xodr_error *error, uint32_t signal, Matches *stops);
