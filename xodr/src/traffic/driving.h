// Chooses each car's speed for the next tick.
#pragma once

#include "traffic/state.h"

// Sets the car's acceleration. All cars choose before any moves.
void choose_acceleration(Traffic *traffic, Car *car, double seconds);
// Returns the reading up to which the car's front may go for now, by its grants and those that were given before them.
double cleared_until(const Traffic *traffic, const Car *car);

// Returns the share of its acceleration that a car gives up for something ahead.
static inline double pressure_on(const Car *car, double gap, double speed_ahead) {
  return idm_pressure(car->speed, gap, speed_ahead, car->driver.headway, car->driver.closing_weight);
}

// Returns the metres that a lane change takes this car at the least.
static inline double shortest_change(const Car *car) { return 6 * car->driver.half_length; }
