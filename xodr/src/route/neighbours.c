// Describes the lanes beside a lane, for the public API.
#include "query/points.h"
#include "route/permissions.h"

static Side side_of(xodr_side side) { return side == XODR_SIDE_LEFT ? LEFT : RIGHT; }

bool xodr_get_neighbour(const xodr_map *map, uint32_t key, xodr_side side, xodr_neighbour *out) {
  Way other = map_lane(map, key) ? way_beside(map, usual_way(map, key), side_of(side)) : NONE;
  if (other == NONE) return false;
  *out = (xodr_neighbour){.key = way_key(other), .has_same_direction = way_exists(map, other)};
  return true;
}

bool xodr_lane_changes(const xodr_map *map, uint32_t key, xodr_side side, xodr_stretches *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (require_lane(map, error, key)) find_change_stretches(map, error, usual_way(map, key), side_of(side), out);
  return !failed(error);
}
