// Small facts about how the ego drives, which several rules share.
#pragma once

#include "sim/world.h"

#define STANDING_SPEED 0.2 // Whoever is slower than this many m/s stands.
#define SAME_WAY_COSINE \
  0.7 // Two directions count as the same if their cosine is above this, and opposite below minus it.
#define MIN_SHIFT 0.3 // The ego is moving across the road once it has come this many metres.
// In an emergency, a driver is expected to react within this many seconds, and then to brake at this many m/s².
#define EMERGENCY_REACTION 0.5
#define EMERGENCY_BRAKING 6.0

static inline double odometer_of(const Simulation *sim) { return sim->score.state.measures.distance; }

static inline double stopping_distance(double speed, double reaction, double braking) {
  return speed > 0 ? speed * reaction + speed * speed / (2 * braking) : 0;
}

static inline double emergency_distance(double speed) {
  return stopping_distance(speed, EMERGENCY_REACTION, EMERGENCY_BRAKING);
}

// Gives a vector as x along a unit direction, and y to the left of it.
static inline Vec2 in_frame(Vec2 vector, Vec2 direction) { return rotate2(vector, (Vec2){direction.x, -direction.y}); }

static inline Vec2 seen_from(Vec3 origin, Vec2 direction, Vec3 point) {
  return in_frame((Vec2){point.x - origin.x, point.y - origin.y}, direction);
}

static inline Vec2 left_of(Vec2 direction) { return (Vec2){-direction.y, direction.x}; }

static inline Vec2 ego_velocity(const Simulation *sim) {
  return rotate2((Vec2){sim->motion.speed, sim->motion.side_speed}, sim->footprint.direction);
}

// Whether the ego is moving across the road to the side that has the sign of `leftwards`.
static inline bool is_shifting_to(const Simulation *sim, double leftwards) {
  const Whereabouts *where = &sim->score.state.where;
  return fabs(where->shift) > MIN_SHIFT && where->shift * leftwards > 0 && where->drift * leftwards > 0;
}

// Returns the run's pedestrian that a road user is, or NULL for anyone else, such as a staged one.
static inline const Walker *walker_behind(const Simulation *sim, const RoadUser *user) {
  uint32_t index = user->id - XODR_FIRST_PEDESTRIAN_ID;
  return index < sim->walkers.count ? &sim->walkers.items[index] : NULL;
}
