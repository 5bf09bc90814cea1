// The standard's enumerated values, in the order of our enums. Each list ends in NULL.
#pragma once

#include "model/road.h"

extern const char *const MARK_TYPES[],
    *const MARK_COLORS[], *const LANE_CHANGES[], *const ROAD_TYPES[], *const OBJECT_TYPES[], *const JUNCTION_TYPES[],
                                                                                                 *const RESTRICTIONS[];

typedef struct {
  const char *name;
  LaneUse use;
} LaneType;

// These ignore letter case, and give NULL or NONE for a word that the standard lacks.
const LaneType *find_lane_type(Slice word);
uint32_t find_word(const char *const *words, Slice word);

// NaN for an unknown unit.
double metres_per_second(Slice unit);
