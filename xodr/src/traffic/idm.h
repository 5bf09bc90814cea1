// The Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000), by which every vehicle follows what is ahead.
#pragma once

#include "geom/vector.h"

#define STANDING_GAP 2.0 // Standing vehicles keep this many metres between them.
#define USUAL_LIMIT (50 / 3.6) // This many m/s apply where the map gives no limit.
#define TOP_SPEED (130 / 3.6)
#define GENTLE_BRAKING 1.5 // Vehicles slow by this many m/s² for bends and lower limits.
// These three describe the average driver of a car.
#define IDM_ACCELERATION 1.6 // m/s²
#define IDM_BRAKING 2.2 // This many m/s² count as comfortable.
#define IDM_HEADWAY 1.3 // A driver keeps this many seconds behind the car ahead.

// Returns the share of its acceleration that a driver gives up for something ahead. `closing_weight` is
// 1 / (2 * sqrt(acceleration * braking)).
static inline double idm_pressure(double speed, double gap, double speed_ahead, double headway, double closing_weight) {
  double wanted = STANDING_GAP + greater(speed * (headway + (speed - speed_ahead) * closing_weight), 0);
  double ratio = wanted / greater(gap, 0.01);
  return ratio * ratio;
}

// Returns what the average driver takes from their acceleration for something ahead.
static inline double idm_braking(double speed, double gap, double speed_ahead) {
  return IDM_ACCELERATION *
         idm_pressure(speed, gap, speed_ahead, IDM_HEADWAY, 0.5 / sqrt(IDM_ACCELERATION * IDM_BRAKING));
}

// Returns the acceleration on an empty road.
static inline double idm_free(double speed, double desired) {
  double ratio = speed / desired;
  return IDM_ACCELERATION * (1 - ratio * ratio * ratio * ratio);
}
