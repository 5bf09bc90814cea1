// Where a ray meets a lane that GPU picking has named.
#pragma once

#include "model/map.h"

// The mesh differs from the surface by its tolerance, so near a border the answer may be the lane next door.
// It always lies on its lane. False if the lane has no surface.
bool ray_meets_lane(const Map *map, uint32_t key, Vec3 origin, Vec3 direction, xodr_match *match);
