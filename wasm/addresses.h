// Names a lane as TypeScript's results do, without the strings and lists of xodr_get_lane, which are slow to read.
#pragma once

#include <xodr/network.h>

typedef struct {
  uint32_t road, section; // Both are indices.
  int32_t lane, direction;
} boundary_lane_address;

bool boundary_get_lane_address(const xodr_map *map, uint32_t key, boundary_lane_address *out);
