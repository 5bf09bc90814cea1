// Walks along the lanes, and picks one branch at each fork: the route's, or else the straightest. The ego's lane, its
// sensors and the actors that keep to a lane all go by this, so they agree on what lies ahead.
#pragma once

#include "route/ways.h"
#include "sim/known_route.h"

typedef struct {
  const Map *map;
  const KnownRoute *route; // It is NULL without one.
  Way way;
  double s;
  double walked; // This many metres of s lie behind.
  bool is_upstream; // It goes against the traffic, and so takes passages backwards.
  bool has_planned;
  Passage leave; // Once planned, it leaves its way by this. `to` is NONE at a dead end.
} LaneWalk;

// Both take a way that may run against its lane's traffic. `route` may be NULL or empty.
LaneWalk walk_ahead(const Map *map, const KnownRoute *route, Way way, double s);
LaneWalk walk_behind(const Map *map, Way way, double s);

// Goes on by this many metres of s. Returns false if the lanes end sooner, and then stands at their end.
bool walk_on(LaneWalk *walk, double metres);
// Returns the s at which it will leave its way.
double walk_exit(LaneWalk *walk);
// Goes on to the start of the next way. Returns false at a dead end, and then stands there.
bool walk_to_next_way(LaneWalk *walk);

// Returns the height of the nearest point of a match's lane. The match's own continues the lane's slope beyond it.
double height_of_lane_at(const Map *map, const xodr_match *match);
