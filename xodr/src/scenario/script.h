// A scenario as it is played: flat arrays that point at each other by index, with every parameter and catalog resolved.
// Nothing here changes during a run. The names are the standard's.
#pragma once

#include "model/map.h"
#include "scenario/notes.h"

// A value has both forms. The number is NaN if the text is none, and 1 or 0 for a boolean.
typedef struct {
  Text text;
  double number;
} Value;

typedef enum { EQUAL_TO, NOT_EQUAL_TO, GREATER_THAN, GREATER_OR_EQUAL, LESS_THAN, LESS_OR_EQUAL } Comparison;

// Numbers that differ by rounding alone count as equal. A NaN fails every comparison.
static inline bool compares(double value, Comparison rule, double bound) {
  double slack = 1e-9 * greater(1, fabs(bound));
  bool is_above = value > bound + slack, is_below = value < bound - slack, is_equal = fabs(value - bound) <= slack;
  const bool results[] = {is_equal, is_above || is_below, is_above, is_above || is_equal,
                          is_below, is_below || is_equal};
  return results[rule];
}

// Texts that are not both numbers can only be equal or not.
static inline bool compares_values(Value value, Comparison rule, Value bound) {
  if (!isnan(value.number) && !isnan(bound.number)) return compares(value.number, rule, bound.number);
  return rule == (value.text == bound.text ? EQUAL_TO : NOT_EQUAL_TO);
}

// The scenario's own parameters come first, since old files change and test those as if they were variables.
typedef struct {
  Text name, declared;
  xodr_value_type type;
  Value value;
} Variable;

// ---- Entities

// Each is infinite where nothing limits it. The jerks limit a rising and a falling acceleration.
typedef struct {
  double speed, acceleration, deceleration, rising_jerk, falling_jerk;
} Limits;

typedef enum { OBJECT_VEHICLE, OBJECT_PEDESTRIAN, OBJECT_MISCELLANEOUS, OBJECT_EXTERNAL } ObjectType;

typedef struct {
  Source source;
  Text name, category, controller;
  ObjectType type;
  xodr_actor_kind kind;
  Vec3 centre, size; // The size is the length, the width and the height.
  Limits performance;
  double wheelbase, mass; // Each is NaN where the file gives none.
  double hitch, coupler; // They lie this many metres ahead of the reference point.
  Text trailer; // This is the name of the entity that it pulls from the start, or 0.
  bool awaits_activation; // An action activates its controller, so a driver waits for that.
} EntitySpec;

// ---- Places

typedef enum {
  AT_WORLD,
  AT_GEO,
  AT_ROAD,
  AT_LANE,
  AT_ROUTE_ROAD,
  AT_ROUTE_LANE,
  AT_TRAJECTORY,
  BY_WORLD, // These and the rest are relative to an entity.
  BY_OBJECT,
  BY_ROAD,
  BY_LANE,
  BY_ROUTE
} PositionKind;

typedef struct {
  Source source;
  PositionKind kind;
  uint32_t entity;
  uint32_t target; // This is the road, the route or the trajectory.
  int32_t lane; // This is the lane's id, or a number of lanes to the left.
  Vec3 at; // These are x, y and z, or s and t, or the differences. The z is NaN where it is left to the road.
  double heading, pitch, roll; // Each is NaN where it is not given.
  double east; // A geographic position counts its heading from this one. It is NaN until the position is placed.
  bool is_relative; // This is said of the three angles.
  bool is_along_lane; // Its difference in s runs along the lane's middle.
  bool is_fixed; // It depends on no entity.
} Position;

typedef enum { BY_LENGTH, BY_TIME, BY_JUNCTIONS } Strategy;

typedef struct {
  uint32_t position;
  Strategy strategy; // This says how the way to it is chosen.
} RoutePoint;

typedef struct {
  Source source;
  Range waypoints;
  bool is_closed, is_fixed;
} RouteSpec;

// This is a polyline's vertex, a control point, or the start of a piece of clothoid.
typedef struct {
  uint32_t position; // It is NONE for a piece that starts where the last one ends.
  double time; // It is NaN where it is not given.
  double weight; // Only a control point has this.
  double length, curvatures[2], turn; // Only a piece has these. It is turned by the last at its start.
} Vertex;

typedef enum { POLYLINE, CLOTHOIDS, NURBS } TrajectoryShape;

typedef struct {
  Source source;
  TrajectoryShape shape;
  Range vertices, knots;
  uint32_t order;
  double end_time; // The last piece of clothoid ends at this time, or NaN.
  bool is_closed, is_fixed;
} Trajectory;

// ---- Distances

typedef enum { IN_ENTITY, IN_LANE, IN_ROAD, IN_TRAJECTORY, IN_WORLD } Coordinates;
typedef enum { LONGITUDINAL, LATERAL, EUCLIDEAN, VERTICAL = EUCLIDEAN, OVERALL } Axis;

typedef struct {
  Coordinates coordinates;
  Axis axis;
  bool is_freespace;
} Measure;

// ---- Actions

typedef enum { STEP, LINEAR, CUBIC, SINUSOIDAL } Easing;
typedef enum { OVER_TIME, OVER_DISTANCE, AT_RATE } Dimension;

typedef struct {
  Easing shape;
  Dimension dimension;
  double value;
} Dynamics;

typedef struct {
  double speed, time; // The time counts from the entry before, and is NaN where the limits decide it.
} ProfileEntry;

typedef enum {
  DO_SPEED,
  DO_SPEED_PROFILE,
  DO_KEEP_AHEAD, // This is the LongitudinalDistanceAction,
  DO_SYNCHRONIZE,
  DO_LANE_CHANGE,
  DO_LANE_OFFSET,
  DO_KEEP_BESIDE, // and this the LateralDistanceAction.
  DO_TRAJECTORY,
  DO_TELEPORT, // These and the rest take no time.
  DO_ASSIGN_ROUTE,
  DO_ACQUIRE_POSITION,
  DO_RANDOM_ROUTE,
  DO_CONTROLLER,
  DO_VISIBILITY,
  DO_LAMP,
  DO_TRAILER,
  DO_NOTHING, // These and the rest need no actor.
  DO_ADD_ENTITY,
  DO_DELETE_ENTITY,
  DO_SET_VARIABLE,
  DO_ADD_TO_VARIABLE,
  DO_MULTIPLY_VARIABLE,
  DO_ENVIRONMENT,
  DO_SIGNAL_STATE,
  DO_SIGNAL_PHASE
} ActionKind;

typedef enum { UNCHANGED, SWITCH_OFF, SWITCH_ON, SWITCH_FLASHING } Switching;

// A member means nothing to the kinds that its comment does not concern.
typedef struct {
  Source source;
  ActionKind kind;
  uint32_t entity; // It is relative to this entity, or adds, deletes or hitches it. Otherwise this is NONE.
  uint32_t position, master_position;
  uint32_t target; // This is the route, trajectory, variable, environment, signal, phase or lamp.
  double value; // This is the speed, lane, offset or distance to reach. A synchronisation's final speed may be NaN.
  double offset; // This is the offset in the new lane, or the distance at which a trajectory is entered.
  Dynamics dynamics;
  Limits limits;
  Measure measure;
  int side; // The actor keeps ahead or to the left for 1, behind or to the right for -1, and where it is for 0.
  Range entries;
  Value setting; // A variable or a signal gets this.
  xodr_aspect aspect;
  double time_scale, time_offset; // These apply to a trajectory's times. The first is NaN if those are ignored.
  double tolerances[2]; // A synchronisation has these for its actor and its master,
  double steady_distance, steady_time; // and keeps its final speed for these.
  Switching switches[2]; // These are for pedals and steering, for sight and sensors, or the first for a lamp.
  bool is_continuous;
  bool is_relative; // This is said of a final speed, or of a trajectory's times.
  bool is_factor; // The speed is that of the other entity times the value. A distance is then a time gap.
  bool has_limits; // For a speed profile, this says that it rounds its corners.
} Action;

typedef struct {
  uint32_t action, entity; // The entity is NONE for a global action.
} InitAction;

// ---- Triggers

typedef enum {
  IF_END_OF_ROAD,
  IF_OFF_ROAD,
  IF_STANDSTILL,
  IF_COLLISION,
  IF_HEADWAY,
  IF_TIME_TO_COLLISION,
  IF_ACCELERATION,
  IF_SPEED,
  IF_TRAVELLED,
  IF_DISTANCE,
  IF_CLEARANCE,
  IF_ANGLE,
  IF_NEVER, // These and the rest concern no entity.
  IF_VARIABLE,
  IF_TIME,
  IF_TIME_OF_DAY,
  IF_ELEMENT_STATE,
  IF_ELEMENT_TRANSITION,
  IF_SIGNAL_STATE,
  IF_SIGNAL_PHASE
} ConditionKind;

typedef enum { NO_EDGE, RISING, FALLING, ANY_EDGE } EdgeKind;

// Lanes count to the left of an entity's own.
typedef struct {
  double from, to;
} LaneRange;

typedef struct {
  Source source;
  ConditionKind kind;
  EdgeKind edge;
  double delay;
  bool ends_group;
  Range triggering; // These are in `members`.
  bool needs_all;
  Comparison rule;
  Value value;
  uint32_t entity, position; // It is relative to one of these, or both are NONE.
  Range others; // A collision or a clearance concerns these `members`.
  Measure measure;
  uint32_t target; // This is the variable, element, signal or phase.
  uint32_t choice; // This is the element's state or transition, or 0 to 2 for heading, pitch or roll.
  double tolerance; // This is that of an angle.
  double ahead, behind; // A clearance has these, and the two below.
  Range lane_ranges;
  bool includes_oncoming;
} Condition;

typedef enum { OVERRIDES, SKIPS, RUNS_BESIDE } EventPriority;

// The elements lie in the file's order, so the descendants of one follow it, up to `end`.
typedef struct {
  Source source;
  Text name;
  xodr_storyboard_type type;
  uint32_t parent, end;
  uint32_t most_runs;
  EventPriority priority;
  Range start, stop; // These are conditions. Without any, it starts at once, and never stops.
  Range actors; // A maneuver group has these `members`.
  bool selects_triggering;
  uint32_t action;
} StoryElement;

// ---- Signals and the environment

typedef struct {
  uint32_t signal; // This is an index into `signals`.
  Text text;
  xodr_aspect aspect;
} SignalSetting;

typedef struct {
  Text name;
  uint32_t controller;
  double duration;
  Range settings;
} SignalPhase;

typedef struct {
  Text name;
  Range phases;
  double delay; // Its first phase starts this many seconds after the scenario does.
} SignalController;

// A number that is not given is NaN, and the name in `given` is left out.
typedef struct {
  Text name;
  xodr_environment given;
  bool is_clock_running;
} EnvironmentSpec;

struct xodr_scenario {
  const Map *map;
  uint64_t identity; // This is a digest of all that was read.
  TextPool texts;
  ScenarioNotes notes;
  ARRAY(Text) file_names;
  ARRAY(Variable) variables;
  uint32_t parameter_count;
  ARRAY(EntitySpec) entities;
  ARRAY(uint32_t) members; // These are entities.
  ARRAY(Position) positions;
  ARRAY(uint32_t) geo_positions;
  ARRAY(RouteSpec) routes;
  ARRAY(RoutePoint) waypoints;
  ARRAY(Trajectory) trajectories;
  ARRAY(Vertex) vertices;
  ARRAY(double) knots;
  ARRAY(Action) actions;
  ARRAY(ProfileEntry) entries;
  ARRAY(InitAction) init;
  ARRAY(Condition) conditions;
  ARRAY(LaneRange) lane_ranges;
  ARRAY(StoryElement) elements;
  Range stop; // These conditions end the run.
  ARRAY(Text) signals; // These are the ids of all signals that the scenario names.
  ARRAY(SignalSetting) settings;
  ARRAY(SignalPhase) phases;
  ARRAY(SignalController) controllers;
  ARRAY(EnvironmentSpec) environments;
};

typedef xodr_scenario Script;

// clang-format off
#define SCRIPT_ARRAYS(X) \
  X(file_names) X(variables) X(entities) X(members) X(positions) X(geo_positions) X(routes) X(waypoints) \
  X(trajectories) X(vertices) X(knots) X(actions) X(entries) X(init) X(conditions) X(lane_ranges) X(elements) \
  X(signals) X(settings) X(phases) X(controllers) X(environments)
// clang-format on

static inline const char *script_text(const Script *script, Text text) { return text_chars(&script->texts, text); }
static inline const char *file_of(const Script *script, Source source) {
  return script_text(script, script->file_names.items[source.file]);
}
static inline const char *entity_name(const Script *script, uint32_t entity) {
  return script_text(script, script->entities.items[entity].name);
}

// Returns the entity with this name, or NONE.
uint32_t find_entity(const Script *script, Text name);
// Frees what the script holds, but not the script itself.
void clear_script(Script *script);
// Records a failure whose message starts with the name of a file.
__attribute__((format(printf, 5, 6))) void fail_in_file(xodr_error *error, const char *code, const char *file,
                                                        uint32_t line, const char *format, ...);
