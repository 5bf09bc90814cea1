// The heights of a junction that has an <elevationGrid>.
#pragma once

#include "model/map.h"

// Returns the height at a point in plan. Beyond the grid, the nearest of its edges holds.
double junction_height(const Map *map, uint32_t grid, Vec3 point);
