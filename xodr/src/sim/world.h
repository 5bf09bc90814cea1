// The state of one run: its traffic, its pedestrians, and the ego among them.
#pragma once

#include "sim/bicycle.h"
#include "sim/traffic_state.h"

// The line that the ego drives along by itself. It has no points while the caller controls the ego.
typedef struct {
  ARRAY(Vec3) points;
  uint32_t segment; // The ego is between this point and the next.
} Course;

// The traffic points into this struct, so it never moves.
struct xodr_sim {
  const Map *map;
  xodr_error error; // The lack of memory that ended the run, if any.
  uint64_t seed, ticks;
  double tick;
  Traffic traffic;
  Walkers walkers;

  bool has_ego;
  xodr_chassis chassis;
  xodr_radar radar;
  xodr_control control;
  Motion motion;
  Footprint footprint;
  Vec2 slope; // The rise of the surface under the ego, along x and along y.
  xodr_match lane; // Its key is 0 beside the lanes.
  Course course;
  ARRAY(uint32_t) touching; // For each road user, the id that the ego touched in the last tick, or 0.
  ARRAY(xodr_collision) collisions; // Those that began in the last step.
};

typedef xodr_sim Simulation;

// A car or a pedestrian, as the ego meets it. The id is 0 for a car that is off the map.
typedef struct {
  uint32_t id;
  Footprint box;
  Vec2 velocity;
} RoadUser;

// Road users are numbered from 0, with the cars first.
static inline uint32_t road_user_count(const Simulation *simulation) {
  return simulation->traffic.car_count + simulation->walkers.count;
}
RoadUser road_user(const Simulation *simulation, uint32_t index);

// Passes the run's own failure on to a caller's error, which may be NULL. Returns true if there is none.
bool is_sound(const Simulation *simulation, xodr_error *error);
// Fails as is_sound does, or with "no-ego". Returns whether nothing has failed.
bool require_ego(const Simulation *simulation, xodr_error *error);
