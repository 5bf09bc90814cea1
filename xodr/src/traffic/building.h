// The steps that build a network, in their order. Each records a failure in the network's error.
#pragma once

#include "traffic/network.h"

void build_tracks(Network *network);
void build_links(Network *network);
void build_zones(Network *network);
void build_phases(Network *network);
