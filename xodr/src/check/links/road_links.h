// Checks the links of roads.
#pragma once

#include "check/links/topology.h"

// Fills in the tips, and reports on them.
void check_road_links(Topology *topology);
