// Where a car is, and where it will be.
#pragma once

#include "traffic/traffic_state.h"

Footprint car_footprint(const Traffic *traffic, const Car *car);
// Returns the track after one that the car is on or will be on, or NONE. `step` counts along the car's path.
uint32_t track_after(const Traffic *traffic, uint32_t index, uint32_t track_index, uint32_t *step);

// A walk along the way that a car will go, as far as that is known.
typedef struct {
  const Traffic *traffic;
  uint32_t car, track, cursor, step;
  int ahead; // metres, of the last footprint
  double start; // of that track, from the car
} Sweep;

Sweep sweep_start(const Traffic *traffic, uint32_t car);
// Gives a footprint where the car is, and then one for each metre. False at the end.
bool sweep_next(Sweep *sweep, Footprint *box);
