// The state of one run: its traffic, its pedestrians and actors, and the ego among them.
#pragma once

#include "sim/bicycle.h"
#include "sim/ego_lane.h"
#include "sim/follower/state.h"
#include "sim/score/state.h"
#include "sim/sensor_memory.h"
#include "sim/sight.h"
#include "traffic/traffic.h"

typedef struct {
  xodr_actor given; // Its sizes and its z are filled in.
  uint32_t lane; // The key of the lane that it last stood on, or 0.
  Way way; // It faces this way while it keeps to a lane.
} Actor;

typedef struct {
  uint32_t signal; // This is an index into the map's signals.
  xodr_light state;
} HeldLight;

// Anyone but the ego, as the ego meets them.
typedef struct {
  uint32_t id;
  xodr_actor_kind kind;
  Footprint box;
  double height;
  Vec2 velocity;
  uint32_t vehicle; // Its number in the traffic, or NONE for a pedestrian or an actor.
} RoadUser;

typedef ARRAY(RoadUser) RoadUsers;

// The traffic points into this struct, so it never moves.
struct xodr_sim {
  const Map *map;
  xodr_error error; // The lack of memory that ended the run, if any.
  uint64_t seed, ticks;
  double tick;
  Traffic *traffic;
  Outsiders outsiders; // The ego and the actors, as the traffic sees them. They are listed afresh for each use.
  Walkers walkers;
  ARRAY(Actor) actors; // Their ids rise.
  uint32_t actors_added;
  ARRAY(HeldLight) held_lights; // Their signals rise.
  uint64_t identity; // A state fits a run with the same one. state.h lists the members that a state holds.

  bool has_ego;
  xodr_chassis chassis;
  xodr_radar radar;
  xodr_control control;
  double friction; // The usual grip of the ego's tyres is multiplied by this.
  Motion motion;
  Footprint footprint;
  Vec2 slope; // The rise of the surface under the ego, along x and along y.
  xodr_match lane; // Its key is 0 beside the lanes.
  LaneTrail lane_trail;
  KnownRoute known_route;
  SensorMemory *sensors;
  Follower follower;
  RoadUsers around; // Those within EGO_SURROUNDINGS of the ego. They are listed afresh whenever anyone has moved.
  ARRAY(uint32_t) touching; // The ids that the ego touched in the last tick.
  ARRAY(xodr_collision) collisions; // Those that began in the last step.
  Score score;
};

typedef xodr_sim Simulation;

static inline double run_time(const Simulation *sim) { return (double)sim->ticks * sim->tick; }

#define EGO_SURROUNDINGS 150.0 // metres

// Lists everyone whose footprint may come within `reach` metres of the ego's centre, in place of what `users` held.
void find_road_users(const Simulation *simulation, xodr_error *error, double reach, RoadUsers *users);
// Brings `outsiders` and `around` up to date.
void survey_world(Simulation *simulation);

// Fails with "invalid-argument" unless a sensor can reach this far. Returns whether nothing has failed.
bool require_sensor_range(xodr_error *error, const char *name, double metres);
// Passes the run's own failure on to a caller's error, which may be NULL. Returns true if there is none.
bool is_sound(const Simulation *simulation, xodr_error *error);
// Fails as is_sound does, or with "no-ego". Returns whether nothing has failed.
bool require_ego(const Simulation *simulation, xodr_error *error);
