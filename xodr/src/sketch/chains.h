// Finds the roads that meet end to end, and turns them all one way.
#pragma once

#include "sketch/draft.h"

// Fills the sketch's points and roads, chain by chain. Where three or more ends meet each ends its chain. That is
// reported as a problem, unless junctions are on.
void chain_roads(Sketch *sketch, const xodr_sketched_road *roads, uint32_t count);
