// Cuts every section into slabs, packs them into the R-tree, and measures the lanes and the map's bounds.
#pragma once

#include "model/surface.h"

void index_build(Map *map, xodr_error *error);

// The unit normal, in plan, of the line across the road. On a banked slope it is not the direction of travel.
static inline Vec2 across_normal(Vec3 lateral) {
  double length = norm2(lateral.x, lateral.y);
  return (Vec2){lateral.y / length, -lateral.x / length};
}
