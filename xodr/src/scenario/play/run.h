// The state of one run of a scenario.
#pragma once

#include "base/heap.h"
#include "scenario/play/spot.h"
#include "scenario/script.h"
#include "traffic/footprint.h"
#include "traffic/random.h"

#define FASTEST 1000.0 // No entity moves at more m/s than this.

// One section of a route. Its way is a lane on the route's side of the road.
typedef struct {
  double along; // It starts this many metres of s into the route.
  Way way;
  double from, to;
} CourseLeg;

// A route as it runs through the map.
typedef ARRAY(CourseLeg) Course;

// A point of a trajectory. Each of the last three is NaN where the file does not give it.
typedef struct {
  double along, time;
  Vec3 position;
  double tangent; // The line has this heading here, or from here on in a polyline.
  double heading, pitch, roll;
  bool is_grounded; // Its height is that of the road.
} TrackPoint;

// A trajectory as points that are close enough for straight lines between them. Unless it has failed, there are two or
// more.
typedef ARRAY(TrackPoint) Track;

// An action that one entity is carrying out. Each kind of action explains the numbers that it keeps here.
typedef struct {
  uint32_t action; // It is NONE while there is none.
  uint32_t element; // It is NONE for an action of the Init.
  double elapsed; // It has run for these seconds.
  double progress, span;
  double from, to;
  double rate;
  int side;
} Task;

enum { DOMAINS = 2 }; // An entity has one task for LONGITUDINAL and one for LATERAL.

typedef struct {
  bool is_present, is_placed, is_hidden, is_unsensed;
  bool has_jumped; // It has been put somewhere else since its motion was last measured,
  bool was_put; // or by a teleport since the simulation last heard of it.
  bool has_left_dead_end; // A teleport frees it in the next tick, so that all triggers of this one see it stuck.
  bool is_against; // It faces against the s of its lane,
  double turn; // and is turned by this many radians from that direction.
  Spot spot;
  double speed, odometer;
  double last_speed; // It had this speed and this position at the start of the tick.
  Vec3 last_position;
  Vec3 velocity, acceleration; // These are measured from one tick to the next.
  double speed_change; // So is this, in m/s².
  double standing, stuck, off_road; // It has been so for these seconds, or is not if one is negative.
  Task tasks[DOMAINS];
  uint32_t leg; // It is on this leg of its course, or was last.
  bool is_circuit, turns_at_random;
  bool is_active[DOMAINS]; // Its controller has been activated for these.
  uint32_t lamps_on, lamps_flashing;
  uint32_t tractor, trailer; // Each is an entity, or NONE.
  uint32_t actor_id;
} Body;

typedef struct {
  xodr_element_state state;
  uint32_t runs;
  uint32_t pending; // An action waits for this many tasks,
  double ends_at; // and lasts at least until this time.
  uint64_t serials[XODR_TRANSITION_SKIP + 1]; // Its latest transition of each kind had this number.
} ElementState;

typedef struct {
  uint64_t seen; // It has dealt with the transitions up to this number.
  bool has_history, was_true; // These are of the bare expression.
  bool was_met; // This is the same after the edge,
  bool holds; // and this after the delay too.
} ConditionState;

// A change of a condition's value that waits for its delay.
typedef struct {
  uint64_t due; // This is a tick.
  uint32_t condition;
  bool value;
} Delayed;

typedef struct {
  uint32_t phase; // It is NONE before the first.
  double until;
} ControllerState;

typedef struct {
  uint64_t ticks;
  uint64_t serial, tick_serial; // There have been this many transitions in all, and before this tick.
  uint64_t next_due; // No delayed change is due before this tick.
  bool is_finished;
  bool has_new_plan; // The driven entity's route or trajectory has changed.
  bool has_long_way; // That goes on beyond the line that the simulation knows.
  Random random;
  EnvironmentSpec environment;
  double clock_set_at; // The environment's date and time held at this time of the run.
} RunClock;

typedef struct {
  uint32_t search; // The rest is valid if this is the number of the present search.
  Way before;
  double cost;
} WayMark;

// The shortest way from one end of a road to another road.
typedef struct {
  uint32_t from, to; // The first is twice the road, plus the RoadEnd, plus 1. It is 0 in an empty entry.
  bool is_found, arrives_against;
  double between, lane_between; // The roads between them have this many metres of s, and of lane.
} RoadLinkage;

enum { KNOWN_LINKAGES = 256 };

struct xodr_scenario_run {
  const Script *script;
  const Map *map;
  xodr_error error;
  xodr_run_options options;
  uint64_t identity;
  xodr_sim *sim;
  bool has_begun; // The Init is over.
  bool watches_lanes; // A condition asks whether an entity is off the road,
  bool watches_ends; // or at the end of its road.
  ScenarioNotes notes;

  // A saved state holds these.
  RunClock clock;
  Body *bodies;
  Course *courses; // These are by entity,
  Track *own_tracks; // and so are these, for trajectories that depend on where entities were.
  ElementState *elements;
  ConditionState *conditions;
  bool *triggered; // Each of the script's members has one. It says whether that entity last met its condition.
  Value *values;
  SignalSetting *signals;
  ControllerState *controllers;
  ARRAY(Delayed) delayed;
  ARRAY(xodr_transition) transitions;

  // These depend on the script alone, and are worked out when first needed.
  Spot *fixed_spots;
  bool *has_fixed_spot;
  Track *fixed_tracks;
  Course *fixed_courses;
  uint32_t track_points; // The fixed tracks have this many in all.
  uint32_t passing_points; // Other tracks have been laid with this many in this tick.
  RoadLinkage linkages[KNOWN_LINKAGES];
  WayMark *marks;
  uint32_t search;
  Heap heap;
};

typedef xodr_scenario_run Run;

static inline double now(const Run *run) { return (double)run->clock.ticks * run->options.tick; }
static inline uint32_t entity_of(const Run *run, const Body *body) { return (uint32_t)(body - run->bodies); }
static inline const EntitySpec *spec_of(const Run *run, const Body *body) {
  return &run->script->entities.items[entity_of(run, body)];
}
static inline const char *name_of(const Run *run, const Body *body) {
  return entity_name(run->script, entity_of(run, body));
}
static inline const Action *action_of(const Run *run, const Task *task) {
  return task->action == NONE ? NULL : &run->script->actions.items[task->action];
}
static inline Way way_faced(const Body *body) { return way_of(body->spot.lane, body->is_against); }
// Returns the sign of s in the direction that the body faces.
static inline double facing_sign(const Body *body) { return body->is_against ? -1 : 1; }

static inline Footprint footprint_of(const Run *run, const Body *body) {
  const EntitySpec *spec = spec_of(run, body);
  Vec2 direction = direction_of(body->spot.heading), shift = rotate2((Vec2){spec->centre.x, spec->centre.y}, direction);
  return (Footprint){add(body->spot.position, (Vec3){shift.x, shift.y, 0}), direction, spec->size.x / 2,
                     spec->size.y / 2};
}

// Returns whether a driver, and not the scenario, decides this for the body now.
static inline bool is_driven(const Run *run, const Body *body, Axis domain) {
  xodr_controls controls = run->options.controls;
  return entity_of(run, body) == run->options.driven && run->has_begun && body->is_active[domain] &&
         (controls == XODR_CONTROLS_ALL || (controls == XODR_CONTROLS_PEDALS && domain == LONGITUDINAL));
}

// The first notes that something at this source cannot be done, and the second ends the run for it.
#define REPORT(run, source, ...) add_note(&(run)->notes, &(run)->error, NOTE_IMPOSSIBLE, source, __VA_ARGS__)
#define ABANDON(run, code, source, ...) \
  fail_in_file(&(run)->error, code, file_of((run)->script, source), (source).line, __VA_ARGS__)
