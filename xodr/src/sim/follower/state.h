// What the follower remembers. All of it is part of a run's saved state.
//
// A `station` counts the metres of the line or of the lanes that the waypoints are laid on, which have one waypoint at
// each whole number. An `along` counts true metres of the ego's way, and runs on across lane changes.
#pragma once

#include "route/permissions.h"
#include "sim/ego_lane.h"

// A step of the route.
typedef struct {
  Way way, last; // The two differ if it ends in a lane change, which leads to `last`.
  double from, to; // These are values of s.
} RouteLeg;

// The lane that the ego takes through a leg.
typedef struct {
  double start, end; // These are stations.
  double from, to; // These are values of s.
  Way way;
  uint32_t leg;
} LanePiece;

typedef struct {
  Vec3 position;
  double along;
  float limit, speed; // The ego may go at `limit` m/s here. `speed` also allows for the bend.
  Way way; // It is NONE beside the lanes.
  bool is_in_junction;
  bool enters_lane; // A bare line crosses into another lane of its section here.
  bool is_blocked; // The ego would touch a solid object here.
} Waypoint;

// A stop line that the waypoints cross.
typedef struct {
  double along;
  uint32_t line; // This is an index into the traffic's stop lines.
  Way way; // The ego is on this way just beyond it.
} LineAhead;

// An offset that shrinks to nothing between two stations.
typedef struct {
  Vec3 offset;
  double from, to;
} Fade;

// Where the next waypoint goes.
typedef struct {
  double station;
  uint32_t index; // It is on this piece, or on the line's segment that starts at this point,
  double segment_start; // which is at this station.
  Fade aside; // This offset is in the lane's own frame. It leads from where the ego was to the lane's middle.
  Fade jump; // This one closes a gap between linked lanes.
  LaneTrail trail; // It finds the lanes under a bare line.
  bool has_ended;
} WaypointPen;

typedef struct {
  WaypointPen pen;
  uint32_t nearest, measured; // The ego is nearest to this waypoint, and this many have their `speed`.
  double first_station; // The first waypoint is at this station.
  double along; // The ego's centre is here.

  int32_t lanes_to_go; // The ego must move this many lanes to the left before its pieces end.
  double change_by; // It waits at this station if it has not begun to by then.
  double changing_until; // A lane change is under way up to this station.

  uint64_t next_look; // It chooses its acceleration afresh in this tick.
  double wanted, acceleration; // It moves the second towards the first. Both are in m/s².
  double light_at; // It is stopping for the light at this `along`. Otherwise this is NaN.
  double stood; // It has stood at a stop sign for this many seconds,
  double stopped_for; // and is done with all signs up to this `along`.
} FollowerState;

typedef struct {
  FollowerState state;
  ARRAY(Vec3) line; // It has no points while the caller controls the ego.
  ARRAY(RouteLeg) legs; // There are none for a bare line.
  ARRAY(LanePiece) pieces; // They keep to the ego's lane for as long as that follows the route.
  Stretches windows; // The next lane change may be made between these stations. The last comes first.
  ARRAY(Waypoint) waypoints; // They reach from a little behind the ego to as far as it needs to see.
  ARRAY(LineAhead) lines;
} Follower;
