// Where lanes end on the compiled map, and how well two such ends fit. Lengths are in metres, and angles in radians.
#pragma once

#include "model/road.h"

// A line across a lane. Its directions are those of its road's s, whichever way the traffic goes.
typedef struct {
  Vec3 centre;
  Vec2 ahead; // This is the direction of the reference line.
  double heading; // This is that of the lane's centre line.
  double width; // This is NaN where the map does not have the lane.
  double tilt; // The lane rises by this much in one metre to the left.
  int32_t id;
} LanePose;

// Returns the map's index of a road's section, or NONE. It is the one at `ordinal` of the road's `count` sections, or
// where a temporary layer has cut them up, the permanent one at `s`.
uint32_t find_map_section(const xodr_map *map, const char *road, uint32_t ordinal, uint32_t count, double s);
// Fills in poses that have their ids. `s` is clamped to the section.
void pose_lanes(const xodr_map *map, uint32_t section, double s, LanePose *poses, uint32_t count);

// All are NaN if either pose is unknown.
typedef struct {
  double gap; // This is 0 where the narrower lane ends within the wider.
  double step, kink, width_change;
  double road_kink; // This is the angle between the reference lines.
} Fit;

// `is_reversed` says that the two roads' s run against each other.
Fit fit_of(const LanePose *a, const LanePose *b, bool is_reversed);
