// How the follower speeds up and slows down. A pace is the highest acceleration that something allows, in m/s².
#pragma once

#include "sim/bicycle.h"
#include "traffic/idm.h"

#define FOLLOWER_ACCELERATION 1.8 // m/s²
#define FIRM_BRAKING 3.5 // It brakes by up to this many m/s² for a yellow light, or to wait before a junction.
#define STANDSTILL 0.2 // Whoever is slower than this many m/s stands.
#define EASING 4.0 // Each m/s² by which the need to brake is below the gentle allows this many more.
#define SHORTEST_SLOWING 0.5 // It takes at least this many seconds to reach a lower speed.
#define NEAR_ENOUGH 0.3 // It does not set off for fewer metres than this.
#define HOLDING 1.0 // It keeps still with this many m/s² of braking.

static inline double braking_to_stop(double speed, double metres) {
  return speed * speed / (2 * greater(metres, 0.01));
}

// It lets the need to brake grow until that is gentle, and from then on brakes just as much as is needed.
static inline double pace_for_need(double braking) {
  return braking > GENTLE_BRAKING ? -braking : EASING * (GENTLE_BRAKING - braking) - GENTLE_BRAKING;
}

static inline double pace_to_slow(double speed, double lower, double metres) {
  return pace_for_need((speed * speed - lower * lower) / (2 * greater(metres, greater(speed * SHORTEST_SLOWING, 1))));
}

static inline double pace_to_stop(double speed, double metres) {
  double braking = braking_to_stop(speed, greater(metres, NEAR_ENOUGH / 2));
  return metres < NEAR_ENOUGH ? -greater(braking, HOLDING) : lesser(pace_for_need(braking), metres);
}

// This is IDM without its term for the free road, so the ego keeps its headway at any speed.
static inline double pace_behind(double speed, double gap, double speed_ahead) {
  return IDM_ACCELERATION - idm_braking(speed, gap, speed_ahead);
}

// Returns the seconds in which a vehicle covers some metres, if it speeds up to `top`.
static inline double seconds_for(double metres, double speed, double acceleration, double top) {
  if (metres <= 0) return 0;
  if (speed >= top) return 2 * metres / (speed + top);
  double run_up = (top * top - speed * speed) / (2 * acceleration);
  if (metres > run_up) return (top - speed) / acceleration + (metres - run_up) / top;
  return (sqrt(speed * speed + 2 * acceleration * metres) - speed) / acceleration;
}
