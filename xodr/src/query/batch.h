// Queries that come in thousands.
#pragma once

#include "model/map.h"

enum { MAX_BATCH_POINTS = 1 << 16 };

// Replaces each x, y, z by key, s, t; a miss is 0, NaN, NaN. `filter` gives all of the query but the position.
// `scratch` has room for twice `count`, which is at most MAX_BATCH_POINTS.
void locate_batch(const Map *map, xodr_query filter, Vec3 *points, uint32_t count, uint32_t *scratch);

// Something that stands on the road. NaN is unknown.
typedef struct {
  Vec3 position;
  double heading;
  Vec2 slope; // of the road under it, along x and y
} Stance;

// Takes what is unknown from the nearest lane, or 0 where there is none, and gives the slope.
void stand_on_road(const Map *map, Stance *stance);
