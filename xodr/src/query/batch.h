// Locates many points at once.
#pragma once

#include "model/map.h"

enum { MAX_BATCH_POINTS = 1 << 16 };

// Replaces each x, y, z by key, s, t; a miss is 0, NaN, NaN. `filter` gives all of the query but the position.
// `scratch` has room for twice `count`, which is at most MAX_BATCH_POINTS.
void locate_batch(const Map *map, xodr_query filter, Vec3 *points, uint32_t count, uint32_t *scratch);
