// Joins lanes across sections, road links and junctions, and reports links that are wrong.
#pragma once

#include "model/map.h"

// Fills `passages` and `edges`, and each lane's ranges in them.
void graph_build(Map *map, Reporter *reporter);
