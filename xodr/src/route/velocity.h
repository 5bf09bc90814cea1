// Estimates a velocity from noisy positions, with a mixture of Kalman filters: the vehicle stands, cruises or
// manoeuvres.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "geom/vector.h"
#include "route/estimate.h"

#define PAUSE_SECONDS 5.0 // After a longer gap, the velocity before it says nothing.

typedef enum { STANDING, CRUISING, MANOEUVRING, GAIT_COUNT } Gait;

// A position, and the seconds since the one before.
typedef struct {
  double at[2];
  double seconds, accuracy;
} Sample;

// It owns no memory.
typedef struct {
  Estimate axes[GAIT_COUNT][2]; // Each holds the position, velocity and acceleration along x or y.
  double weights[GAIT_COUNT];
  double differences[3][2]; // These are the divided differences that end at the last sample, from order 0 to 2.
  double intervals[2]; // These are the seconds between the last three samples, latest first.
  double noise; // This is the variance of a position.
  double creeping; // For this many seconds it has seemed to move, though never surely.
  uint32_t run, noise_count, exact_count; // They count samples: since a jump, all that told of noise, and exact ones.
  Vec2 velocity; // It is exactly 0 for a vehicle that stands.
} VelocityFilter;

void start_velocity(VelocityFilter *filter, const Sample *sample);
// Returns whether the vehicle can have come to this position, as far as the noise lets one tell.
bool is_foreseen(const VelocityFilter *filter, const Sample *sample);
// Goes on from a position that was not foreseen. The velocity is kept, but no longer trusted.
void jump_to(VelocityFilter *filter, const Sample *sample);
void add_sample(VelocityFilter *filter, const Sample *sample);
