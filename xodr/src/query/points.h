// Goes from road and lane coordinates to a position, and checks the places that callers name.
#pragma once

#include "model/map.h"

// Whether `s` lies between the two, or outside them by no more than the tolerance.
static inline bool within(double s, double from, double to) { return s >= from - S_TOLERANCE && s <= to + S_TOLERANCE; }

// Returns the position that a diagnostic points to, or NaN if it concerns no road.
Vec3 place_position(const Map *map, Place place);

// Both return whether nothing has failed so far, and fail with the codes that the public headers name.
bool require_lane(const Map *map, xodr_error *error, uint32_t key);
bool require_place(const Map *map, xodr_error *error, const xodr_lane_place *place);
