// Tells how lanes relate: which lie side by side, where they lead, and which get in each other's way.
//
// Besides "out-of-memory", these functions fail with "unknown-lane", "unknown-junction", "out-of-range" or
// "invalid-argument" when an argument names nothing on the map.
#ifndef XODR_GRAPH_H
#define XODR_GRAPH_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

// The kind of vehicle decides which lane types and access rules admit it.
typedef enum {
  XODR_VEHICLE_PASSENGER_CAR,
  XODR_VEHICLE_TRUCK,
  XODR_VEHICLE_BUS,
  XODR_VEHICLE_TAXI,
  XODR_VEHICLE_MOTORCYCLE,
  XODR_VEHICLE_DELIVERY,
  XODR_VEHICLE_EMERGENCY,
  XODR_VEHICLE_HOV,
  XODR_VEHICLE_BICYCLE
} xodr_vehicle;

// A range of s, where `from` is not above `to`.
typedef struct {
  double from, to;
} xodr_stretch;

typedef struct {
  xodr_stretch *items;
  uint32_t count, capacity;
} xodr_stretches;

// ---- Neighbours

// The sides are the driver's. On a lane that runs both ways, they are as seen along increasing s.
typedef enum { XODR_SIDE_RIGHT, XODR_SIDE_LEFT } xodr_side;

typedef struct {
  uint32_t key;
  bool has_same_direction; // Whether traffic may travel it in the direction of the lane beside it.
  uint64_t reserved[2];
} xodr_neighbour;

// Returns false at the road's edge.
XODR_API bool xodr_get_neighbour(const xodr_map *map, uint32_t key, xodr_side side, xodr_neighbour *out);
// Lists, in order of s, where the marks allow a change to that side and both lanes are wide enough.
XODR_API bool xodr_lane_changes(const xodr_map *map, uint32_t key, xodr_side side, xodr_stretches *out,
                                xodr_error *error);

// ---- Following the lanes

// Lists every place that lies `metres` ahead along the centre lines, or behind if that is negative. A branch that ends
// sooner gives none. From a lane that admits the vehicle, only such lanes are followed. The offset keeps its side for
// the driver. It fails with "limit-branches" if the lanes branch too often within that distance.
XODR_API bool xodr_advance(const xodr_map *map, xodr_lane_place from, double metres, xodr_vehicle vehicle,
                           xodr_matches *out, xodr_error *error);

// Lists the lanes for traffic that have no way on, even by changing lanes.
XODR_API bool xodr_dead_ends(const xodr_map *map, xodr_keys *out, xodr_error *error);
// Lists the lanes for traffic to which no loop of a main network leads. A main network is over half the size of the
// largest. On a map without loops, it lists those that have no way in.
XODR_API bool xodr_unreachable_lanes(const xodr_map *map, xodr_keys *out, xodr_error *error);

// ---- Junctions

typedef enum {
  XODR_CONFLICT_CROSS,
  XODR_CONFLICT_MERGE, // Both lanes lead to the same lane.
  XODR_CONFLICT_SPLIT // Both lanes come from the same lane.
} xodr_conflict_kind;

// Two lanes that overlap so far that there is no room for a vehicle on each.
typedef struct {
  xodr_conflict_kind kind;
  uint32_t keys[2];
  xodr_stretch stretches[2]; // Where each lane overlaps the other.
  xodr_point position; // Where their centre lines are nearest.
  uint32_t yields; // The one of `keys` that must give way. It is 0 where lights decide, or neither must.
  uint64_t reserved[2];
} xodr_conflict;

typedef struct {
  xodr_conflict *items;
  uint32_t count, capacity;
} xodr_conflicts;

// Gives the box that holds a junction's own roads, and the ends of the roads that it joins. If it has neither, the
// result is false and the error stays clear.
XODR_API bool xodr_junction_bounds(const xodr_map *map, uint32_t junction, xodr_bounds *out, xodr_error *error);
XODR_API bool xodr_junction_conflicts(const xodr_map *map, uint32_t junction, xodr_conflicts *out, xodr_error *error);
// The same, with one conflict for each pair of movements. A movement is the way through the junction from one lane to
// another, whatever sections it has. Each key is then that of the first lane that overlaps, and its stretch may run on
// through later sections of that road.
XODR_API bool xodr_movement_conflicts(const xodr_map *map, uint32_t junction, xodr_conflicts *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
