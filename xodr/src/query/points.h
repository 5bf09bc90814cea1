// From road and lane coordinates to a position, by index. The public functions find the index by id.
#pragma once

#include "model/map.h"

static inline bool within(double s, double from, double to) { return s >= from - S_TOLERANCE && s <= to + S_TOLERANCE; }

bool road_point(const Map *map, const Road *road, double s, double t, xodr_surface_point *out);
// Where a diagnostic points; NaN if it has no road.
Vec3 place_position(const Map *map, Place place);
