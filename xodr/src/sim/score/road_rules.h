// Judges where and how fast the ego drives: off the road, in the wrong direction, or over the limit.
#pragma once

#include "sim/world.h"

void judge_road_use(Simulation *sim);
