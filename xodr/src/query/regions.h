// The lanes in a box, or along a line. Both test a 5 mm mesh of the slabs that the R-tree finds.
#pragma once

#include "query/anchors.h"

typedef struct {
  double entry, exit; // distances along the line, in plan
  double key;
} Crossing;

typedef ARRAY(Crossing) Crossings;

// Appends keys, some more than once.
void lanes_within(const Map *map, xodr_error *error, const Box *box, Keys *keys);
// One crossing each time that the line passes through a lane, in order of entry.
void lanes_crossed(const Map *map, xodr_error *error, const Vec3 *points, uint32_t count, Crossings *crossings);
