// What the ego of a run knows of its surroundings: tracked objects, the road ahead, and the lanes beside it. Its radar
// and its lane's borders are in sim.h.
//
// Points, headings and velocities are in the ego's frame: x is ahead of its centre, and y is to its left. Left and
// right are as the ego faces. Reading changes nothing in the run. The arrays in an answer belong to the run, and last
// until the next call of the same function. Every function that takes an error fails with "no-ego" or "out-of-memory".
#ifndef XODR_SENSORS_H
#define XODR_SENSORS_H

#include "guidance.h"
#include "signals.h"
#include "sim.h"

#ifdef __cplusplus
extern "C" {
#endif

// No sensor here reaches further than this many metres.
#define XODR_MAX_SENSOR_RANGE 1000
// The points of a line lie this many metres apart.
#define XODR_SENSOR_SPACING 2.5

// ---- Tracked objects

// Which lane holds an object's centre: the ego's own, one of its neighbours, or none of these.
typedef enum { XODR_RELATION_OTHER, XODR_RELATION_OWN, XODR_RELATION_LEFT, XODR_RELATION_RIGHT } xodr_lane_relation;

// An object's predicted path has a point for every so many seconds, the first of which is that far in the future.
#define XODR_PREDICTION_STEP 0.5
#define XODR_PREDICTION_POINTS 8

typedef struct {
  uint32_t id; // For an obstacle of the map this is the object's key, which each of its copies and walls has.
  xodr_actor_kind kind;
  xodr_vec2 position; // The centre of its footprint.
  double heading;
  xodr_vec2 velocity; // Over the ground, and not relative to the ego.
  double length, width, height;
  xodr_lane_relation lane;
  double along, lateral; // It is this far along the ego's lane, and to the left of its middle. NaN beside the lanes.
  bool is_hidden; // Walls or other road users block every line of sight from the ego.
  xodr_vec2 path[XODR_PREDICTION_POINTS];
  uint64_t reserved[4];
} xodr_tracked_object;

typedef struct {
  xodr_tracked_object *items;
  uint32_t count, capacity;
} xodr_tracked_objects;

// Lists, nearest first, all on the ego's level whose centres are within `range` metres: vehicles, pedestrians, actors,
// and solid objects of the map that stand in a lane. It fails with "invalid-argument" for a range out of bounds.
XODR_API bool xodr_sim_objects(xodr_sim *sim, double range, xodr_tracked_objects *out, xodr_error *error);

// ---- The lanes beside the ego

// The nearest road user or obstacle on a lane, in one direction.
typedef struct {
  uint32_t id; // It is 0 if there is none.
  xodr_actor_kind kind;
  double gap; // The metres along the lane from bumper to bumper. It is negative while the two are side by side.
  double speed; // Along the lane in the ego's direction, so it is negative for oncoming traffic.
  uint64_t reserved[2];
} xodr_lane_user;

#define XODR_LANE_LINE_POINTS 21

typedef struct {
  uint32_t key; // It is 0 if there is no such lane.
  bool is_oncoming; // Its traffic runs against the ego.
  double change_length; // The marks allow crossing to it from here, for this many metres. It is 0 for the own lane.
  double offset, width; // Its middle lies `offset` metres to the left of the ego.
  xodr_vec2 centre[XODR_LANE_LINE_POINTS]; // Its middle, from beside the ego onwards.
  uint32_t point_total; // This many of those points are set.
  xodr_lane_user ahead, behind; // They are sought for 250 m ahead, and for 100 m behind.
  uint64_t reserved[4];
} xodr_sensed_lane;

typedef struct {
  xodr_sensed_lane own, left, right;
  uint64_t reserved[4];
} xodr_sensed_lanes;

// Describes the ego's lane, and the lanes for traffic that border on it. Beside the lanes there are none.
XODR_API bool xodr_sim_neighbours(xodr_sim *sim, xodr_sensed_lanes *out, xodr_error *error);

// ---- The horizon. Each distance runs along its line, from abreast of the ego's centre.

typedef struct {
  double x, y, heading;
  double curvature; // It is in 1/m, and positive to the left.
} xodr_sensed_point;

typedef struct {
  double distance;
  uint32_t key; // Of the signal.
  xodr_signal_kind kind; // It is a traffic light, a stop sign or a give-way sign.
  xodr_light light;
  uint64_t reserved[2];
} xodr_sensed_stop_line;

// A stretch on which another way through a junction crosses or joins the ego's.
typedef struct {
  double distance, length; // A stretch that has begun already is at 0.
  xodr_vec2 position; // Where the two centre lines are nearest.
  xodr_conflict_kind kind;
  bool gives_way; // The ego must. Under lights that holds only for a turn across oncoming traffic.
  // Of those within 100 m on the other way, this one will get there first. Its gap runs to the start of the stretch,
  // and is 0 on it. Its speed is along its own way. Nobody is sought for a stretch more than 60 m ahead.
  xodr_lane_user approaching;
  uint64_t reserved[4];
} xodr_sensed_conflict;

// The next lane change that the route needs.
typedef struct {
  int32_t lanes; // The ego must move this many lanes to the left, or to the right if negative. It is 0 for no change.
  double distance, within; // It may begin after the first of these, and must be made within the second.
  uint64_t reserved[2];
} xodr_sensed_change;

// Each array is in order of distance.
typedef struct {
  double length; // It is less than was asked for at the goal, and where the lanes end. Beside the lanes it is 0.
  bool follows_route; // It is false without a route, and once the ego has left it.
  const xodr_sensed_point *points;
  const xodr_event *events; // These are the speed limits, the crosswalks and the junctions.
  const xodr_sensed_stop_line *stop_lines;
  const xodr_sensed_conflict *conflicts;
  uint32_t point_count, event_count, stop_line_count, conflict_count;
  xodr_sensed_change change;
  uint64_t reserved[8];
} xodr_sensed_horizon;

// Looks `length` metres along the ego's lane, by the route's branches or else the straightest. Where that lane does not
// lead along the route, it looks along the route's own lanes. It fails with "invalid-argument" for a length out of
// bounds.
XODR_API bool xodr_sim_horizon(xodr_sim *sim, double length, xodr_sensed_horizon *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
