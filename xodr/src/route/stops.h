// Finds where the lanes that a signal governs must stop.
#pragma once

#include "model/map.h"

// This is xodr_signal_stops for a job that keeps its first error. A stop line may be on the lane before the signal's.
void find_stops(const Map *map, xodr_error *error, const Signal *signal, xodr_matches *stops);
