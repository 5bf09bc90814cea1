// Checks the connections of junctions.
#pragma once

#include "check/links/topology.h"

// Fills in the joins, in the order of compare_joins, and reports on them. It needs the tips.
void check_connections(Topology *topology);
