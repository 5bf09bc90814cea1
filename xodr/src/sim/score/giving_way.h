// Judges whether the ego gets in the way of someone who may go first, and notes whom it cuts off.
#pragma once

#include "sim/world.h"

#define WRONGED_SECONDS 6.0 // A note that the ego wronged or cut off someone lapses after this long.

void judge_giving_way(Simulation *sim);
