// Finds the speeds that hold on a lane.
#pragma once

#include "model/map.h"

typedef struct {
  double max; // m/s; infinite where there is no limit
  xodr_speed_source source;
  uint32_t signal; // The key of the sign that sets it, or 0.
} SpeedLimit;

// A sign outranks the lane's own record, which outranks the road's, which outranks the header's regulations.
SpeedLimit way_speed_limit(const Map *map, Way way, double s, xodr_vehicle vehicle);
// The same, as if there were no signs.
SpeedLimit unposted_limit(const Map *map, const Lane *lane, double s);

// Returns the posts of one way, in the map's `speed_posts`.
Range way_posts(const Map *map, Way way);
// Returns the post that decides a speed at `s` for any of these road users, or NULL. Its speed is NaN if it ends one.
const SpeedPost *post_in_force(const Map *map, Way way, double s, SpeedRole role, uint32_t users);

static inline double post_speed(const Map *map, const SpeedPost *post, SpeedRole role) {
  return post ? map->signals.items[post->signal].speeds[role] : NAN;
}

// NULL where the file gives none.
const RoadType *road_type_at(const Map *map, const Road *road, double s);
