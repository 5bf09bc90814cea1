// Finds the links of roads and the connections that are missing.
#pragma once

#include "check/links/topology.h"

// This needs the tips and the joins.
void check_loose_ends(Topology *topology);
