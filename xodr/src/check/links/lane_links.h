// Checks the links of lanes.
#pragma once

#include "check/links/topology.h"

// This needs the tips and the joins.
void check_lane_links(Topology *topology);
