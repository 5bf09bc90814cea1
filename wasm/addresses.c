#include "addresses.h"

bool boundary_get_lane_address(const xodr_map *map, uint32_t key, boundary_lane_address *out) {
  xodr_lane lane;
  if (!xodr_get_lane(map, key, &lane)) return false;
  *out = (boundary_lane_address){xodr_lane_road(map, key), lane.section, lane.id, lane.direction};
  return true;
}
