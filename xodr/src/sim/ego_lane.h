// Decides which lane the ego is on. Lanes overlap in junctions, so that depends on where it has come from.
#pragma once

#include "sim/lane_walk.h"

// What is remembered from tick to tick. It outlasts a stretch beside the lanes.
typedef struct {
  Way way; // The ego was last on this way, which runs as it faces, and at this s.
  double s;
  Way fork; // This is the last way that it has left by one of several passages, or NONE.
} LaneTrail;

// Finds the lane under a pose whose height is within `max_rise` of the query's z, and moves the trail there. The ego
// has come at most `moved_by` metres. Returns false if there is none.
bool find_ego_lane(const Map *map, const KnownRoute *route, LaneTrail *trail, xodr_query pose, double moved_by,
                   double max_rise, xodr_match *out);
