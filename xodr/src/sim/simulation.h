// A run: traffic, the ego, and what the ego senses. It is the same for the same map, seed and controls.
#pragma once

#include "sim/bicycle.h"
#include "sim/walkers.h"

// The route that the ego drives by itself.
typedef struct {
  ARRAY(Vec3) points;
  uint32_t segment; // where the ego is
} Course;

typedef struct {
  double time, id, relative_speed;
} Collision;

typedef struct {
  const Map *map;
  xodr_error error;
  uint64_t seed, ticks;
  double tick;
  Traffic traffic;
  bool has_ego;
  Chassis chassis;
  Control control;
  Motion motion;
  Footprint footprint;
  Vec2 slope; // of the surface under the ego, along x and y
  xodr_match lane; // its key is 0 beside the lanes
  Course course;
  Walkers walkers;
  ARRAY(uint32_t) touching; // by road user: the id that the ego touched in the last tick, or 0
  ARRAY(Collision) collisions; // their starts, until the caller empties it
} Simulation;

// Fill in `map`, `seed`, `tick` and `chassis` first. `start` is the ego's place, or NULL. The struct must not move.
void simulation_start(Simulation *simulation, const xodr_surface_point *start, uint32_t cars);
// They stand at zero until the caller fills them in.
void simulation_add_walkers(Simulation *simulation, uint32_t count);
void simulation_tick(Simulation *simulation);
void simulation_free(Simulation *simulation);
uint64_t simulation_hash(const Simulation *simulation);

// A car or a pedestrian, as the ego meets it. The id is 0 for a car that is off the map.
typedef struct {
  uint32_t id;
  Footprint box;
  Vec2 velocity;
} RoadUser;

static inline uint32_t road_user_count(const Simulation *simulation) {
  return simulation->traffic.car_count + simulation->walkers.count;
}
RoadUser road_user(const Simulation *simulation, uint32_t index);

// Takes at least two points.
void set_course(Simulation *simulation, const Vec3 *points, uint32_t count);
// Sets the controls for one tick along the course: pure pursuit, and IDM for cars, bends, lights and the goal.
void follow_course(Simulation *simulation);

// In the order of RADAR_FIELDS in web/sim/options.ts. The noises are standard deviations.
typedef struct {
  double range, field_of_view, resolution, range_noise, azimuth_noise, speed_noise;
} Radar;

// From the middle of the ego's front bumper. Azimuth is positive to the left, and radial speed away from the ego.
typedef struct {
  Vec3 point;
  double range, azimuth, radial_speed, intensity, id;
} Echo;

typedef ARRAY(Echo) Echoes;

// Reading a sensor changes nothing, and gives the same within one tick.
void sense_radar(Simulation *simulation, const Radar *radar, Echoes *echoes);
// For each `spacing` metres ahead, the left and the right border in the ego's frame. Gives how many pairs there are.
uint32_t sense_borders(const Simulation *simulation, double spacing, uint32_t most, Vec2 *pairs);
