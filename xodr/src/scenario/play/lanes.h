// Follows lanes of any type in either direction, and searches them. An entity goes where its scenario sends it,
// whatever the rules of the road say, so the router for traffic will not do.
#pragma once

#include "scenario/play/run.h"

enum { MAX_BRANCHES = 16 };

// Lists the ways that begin where this one ends, and returns their number.
uint32_t ways_onward(const Map *map, Way way, Way branches[MAX_BRANCHES]);

typedef struct {
  Way from;
  Way to; // With NONE, any lane of `road` will do.
  const Road *road;
  Strategy strategy;
  bool keeps_to_traffic; // It takes no lane against its direction of travel.
} WayQuery;

// Searches on from the end of a way, and returns the way at whose start it arrives, or NONE. Each way's mark then names
// the one before it, which is NONE for the first after the start.
Way search_ways(Run *run, WayQuery query);

// How one spot lies from another along the roads.
typedef struct {
  double along, along_lane; // These are metres of s and of lane, in the direction of the first spot's s.
  bool is_flipped; // The other's s runs the opposite way.
} RoadGap;

// Both spots must have lanes. `course` may be NULL, and `leg` is the first spot's place on it. Returns false if no way
// leads from one to the other.
bool find_road_gap(Run *run, const Spot *from, const Spot *to, const Course *course, uint32_t leg, RoadGap *out);
