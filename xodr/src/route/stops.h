// Finds where the lanes that a signal governs must stop.
#pragma once

#include "model/map.h"

typedef struct {
  Way way;
  double s, score; // A lower score is better.
} StopPlace;

// Returns where traffic stops for a signal that applies to this way at `s`.
StopPlace stop_for(const Map *map, const Signal *signal, Way way, double s);

// This is xodr_signal_stops for a job that keeps its first error. A stop line may be on the lane before the signal's.
void find_stops(const Map *map, xodr_error *error, const Signal *signal, xodr_matches *stops);
