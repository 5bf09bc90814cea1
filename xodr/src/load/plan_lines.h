// Outlines roads in plan before their map is complete.
#pragma once

#include "model/map.h"

// Appends points along the road's reference line, and then one that is NaN.
void add_plan_line(xodr_error *error, const Map *map, const Road *road, xodr_points *points);
