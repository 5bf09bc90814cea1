// Finds lane-level routes from one exact place to another.
#ifndef XODR_ROUTE_H
#define XODR_ROUTE_H

#include "graph.h"

#ifdef __cplusplus
extern "C" {
#endif

// A router keeps what it has learnt about a map's lanes, so its later searches are faster.
typedef struct xodr_router xodr_router;

typedef enum { XODR_COST_DISTANCE, XODR_COST_TIME } xodr_cost;

typedef struct {
  xodr_vehicle vehicle; // A passenger car by default.
  xodr_cost cost; // What the route minimises; distance by default.
  bool allows_lane_changes; // True by default.
  uint64_t reserved[12];
} xodr_route_options;

// A stretch of one lane, from entry to exit, so `s_start` may exceed `s_end`.
typedef struct {
  uint32_t key;
  double s_start, s_end;
  uint64_t reserved[2];
} xodr_route_step;

typedef enum { XODR_MANOEUVRE_TURN, XODR_MANOEUVRE_CHANGE, XODR_MANOEUVRE_EXIT } xodr_manoeuvre_type;
// The directions are the driver's, and going back is a U-turn.
typedef enum { XODR_TURN_RIGHT, XODR_TURN_LEFT, XODR_TURN_BACK } xodr_turn;

typedef struct {
  xodr_manoeuvre_type type;
  xodr_turn direction;
  double distance; // Along the route's points, to where it begins.
  xodr_point position; // Where it begins.
  uint32_t key; // The lane that it leads to.
  // A whole roundabout is one exit, which begins at its entry. This is then the exit's number, counted from 1, and
  // otherwise 0. On a route that starts on the ring, the count starts there.
  uint32_t roundabout_exit;
  double roundabout_turn; // From the road in to the road out, the heading turns by this many radians to the left.
  uint64_t reserved[4];
} xodr_manoeuvre;

// The arrays belong to the router, and last until its next search.
typedef struct {
  double length; // Of the line through `points`.
  double duration; // At the speed limits.
  double cost; // The metres or seconds that were minimised, with the penalties for lane changes.
  const xodr_route_step *steps;
  const xodr_manoeuvre *manoeuvres;
  const xodr_point *points; // A smooth line to drive along, of at least two points.
  uint32_t step_count, manoeuvre_count, point_count;
  uint64_t reserved[8];
} xodr_route;

XODR_API xodr_route_options xodr_route_defaults(void);

// Returns NULL when out of memory. The map must outlive the router.
XODR_API xodr_router *xodr_router_create(const xodr_map *map);
XODR_API void xodr_router_free(xodr_router *router);

// Finds the best route. `options` may be NULL. If no route exists, the result is false and the error stays clear. It
// fails with "unknown-lane", "out-of-range", "invalid-argument" or "out-of-memory".
XODR_API bool xodr_find_route(xodr_router *router, xodr_lane_place from, xodr_lane_place to,
                              const xodr_route_options *options, xodr_route *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
