// Finds lanes, signals and objects by place: for many points, near a point, in a box, or along a line.
//
// To find the nearest lanes, call xodr_locate with a `max_distance`. The functions fail with "invalid-argument" for a
// coordinate that is not a number, or with "out-of-memory".
#ifndef XODR_SPATIAL_H
#define XODR_SPATIAL_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

// Finds the best lane at each point, faster than one call of xodr_locate for each. `filter` gives all of the query but
// the position, and may be NULL. A z of NaN is unknown. It writes one of `keys`, `s` and `t` for each point; a point
// that is on no lane, or is not finite, gets 0, NaN and NaN.
XODR_API bool xodr_locate_many(const xodr_map *map, const xodr_query *filter, const xodr_point *points,
                               uint32_t point_count, uint32_t *keys, double *s, double *t, xodr_error *error);

// ---- Near a point

typedef struct {
  double distance; // In plan. For an object it is to the nearest edge of any copy, and 0 inside one.
  uint32_t key;
} xodr_nearby;

typedef struct {
  xodr_nearby *items;
  uint32_t count, capacity;
} xodr_nearby_list;

// Both list up to `count` keys, nearest first. `max_distance` may be infinite.
XODR_API bool xodr_nearest_signals(const xodr_map *map, double x, double y, uint32_t count, double max_distance,
                                   xodr_nearby_list *out, xodr_error *error);
XODR_API bool xodr_nearest_objects(const xodr_map *map, double x, double y, uint32_t count, double max_distance,
                                   xodr_nearby_list *out, xodr_error *error);

// ---- In a box, or along a line. Lanes are tested on a mesh that is exact to 5 mm.

// Lists the lanes, signals and objects that reach into a box, whose sides may be infinite. Each is listed once, in
// rising order of the keys, so lanes come first and objects last.
XODR_API bool xodr_within_box(const xodr_map *map, xodr_bounds box, xodr_keys *out, xodr_error *error);

typedef struct {
  double entry, exit; // Distances along the line, in plan.
  uint32_t key;
  xodr_point entry_point, exit_point; // On the lane's surface.
  uint64_t reserved[2];
} xodr_crossing;

typedef struct {
  xodr_crossing *items;
  uint32_t count, capacity;
} xodr_crossings;

// Lists each passage of a polyline through a lane, in plan, in order of entry. The points' z is ignored.
XODR_API bool xodr_lanes_crossed(const xodr_map *map, const xodr_point *points, uint32_t point_count,
                                 xodr_crossings *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
