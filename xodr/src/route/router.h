// Finds routes from one exact position to another. A router keeps its memory and what it has learnt of the lanes.
#pragma once

#include "base/heap.h"
#include "route/permissions.h"

typedef struct {
  xodr_lane_place from, to;
  xodr_vehicle vehicle;
  bool allows_changes, is_by_time;
  bool is_exhaustive; // searches without the heuristic, as Dijkstra's algorithm, to check A*
} RouteRequest;

// A stretch of one way. During a lane change it also drifts towards the lane at `side`.
typedef struct {
  Way way;
  Side side;
  double from, to; // s
  double progress[2]; // of the change at either end, from 0 to 1; both 0 without one
} Leg;

typedef ARRAY(Leg) Legs;

// A position that the search has reached.
typedef struct {
  Way way;
  double s, cost;
  Vec2 position; // roughly; see node_position
  uint32_t parent, sibling; // the next node on the same way
  double departure; // the s at which the parent's way was left, or its change began
  float change_length; // of the change that led here; 0 for a passage
  uint8_t side; // of that change
  bool is_settled;
} Node;

typedef struct {
  uint32_t search, first_node; // `first_node` is valid if `search` is the present one
  Range changes[2]; // by Side, in `stretches`
  float pace; // seconds a metre; 0 until it is known
  uint8_t pace_vehicle; // Signs can give each kind of vehicle its own pace.
  bool knows_changes;
} WayNotes;

typedef struct {
  const Map *map;
  xodr_error error;
  RouteRequest request;
  WayNotes *notes; // by way
  Stretches stretches;
  double least_pace;
  uint32_t search;
  Vec2 goal;
  Vec2 stands[2]; // The start and the goal, where they are on a lane for standing. Otherwise they are NaN.
  ARRAY(Node) nodes;
  Heap heap;
  Legs legs; // the result
  double cost; // metres or seconds, with the penalties for changes
} Router;

// Zero a router and set its map before the first call. False if there is no route, or on an error.
bool router_find(Router *router, const RouteRequest *request);
void router_free(Router *router);

// In m/s, with a usual value where the file gives none, or no limit.
double cruising_speed(const Router *router, Way way, double s);
