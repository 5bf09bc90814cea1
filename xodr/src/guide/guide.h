// A guide's memory: what it has learnt about ways, the path that it looks along, and its last answer.
#pragma once

#include <xodr/guidance.h>

#include "route/forks.h"

// Lines have a point about every so many metres.
#define LINE_STEP 1.0

// Something on a way, from `s` to `end` in the direction of travel.
typedef struct {
  double s, end;
  xodr_event_type type;
  uint32_t key; // For a junction this is its index.
  Way stop_way; // Traffic stops for a signal on this way and at this s. It is NONE where nothing stops it.
  double stop_s;
} Landmark;

// A passage, with where it comes out.
typedef struct {
  Passage passage;
  Way out; // The first way past the junction.
  double turn; // In radians to the left.
  double gap; // The metres between the two lanes' centres, where they join.
  xodr_arrow direction;
  bool is_fork; // It leads into a junction, or off the side of its road.
} Branch;

// What is known about a way. Each part is worked out when it is first needed.
typedef struct {
  Range line, landmarks, branches;
  bool has_landmarks, has_branches;
} WayMemo;

// A stretch of one way on the path. A path's own measure, u, runs along the lanes' centres from its first piece.
typedef struct {
  Way way;
  double from, to; // These are values of s.
  double start, end; // These are values of u.
  double origin; // The u of the way's entry.
  double change; // It begins half way through a lane change that is twice this long. Otherwise this is 0.
  uint32_t step; // The index of its step in the route.
} Piece;

// Points with the distance to each. Both arrays have the same count.
typedef struct {
  ARRAY(Vec3) points;
  ARRAY(double) alongs;
} Line;

struct xodr_guide {
  const Map *map;
  xodr_error error;

  WayMemo *ways;
  Range *junctions; // Each is a range of `conflicts`, whose `first` is 0 until it is known.
  Line lines;
  ARRAY(Landmark) landmarks;
  ARRAY(Branch) branches;
  xodr_conflicts conflicts;

  xodr_horizon_options options;
  ARRAY(Piece) path;
  double here; // The u of the place that it looks from.
  Line draft; // The path's line, at even steps of u.
  double draft_step, length; // `length` is the horizon's, in true metres.

  ARRAY(Vec3) frame;
  ARRAY(xodr_event) events;
  ARRAY(uint32_t) keys;
  ARRAY(xodr_guided_lane) lanes;
  xodr_stretches stretches;
};

typedef xodr_guide Guide;

// Opens a public call. It checks the route, which may be NULL, and returns whether the call can go on.
bool guide_begin(Guide *guide, const xodr_route *route);
// Closes one, and returns whether nothing has failed. `error` may be NULL.
bool guide_end(Guide *guide, xodr_error *error);
