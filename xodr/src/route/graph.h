// Joins lanes across sections, road links and junctions, and reports links that are wrong.
#pragma once

#include "model/map.h"

// Fills `edges`, and each lane's successors and predecessors in driving direction.
void graph_build(Map *map, Reporter *reporter);
