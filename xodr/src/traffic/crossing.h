// Settles who goes first where pedestrians cross the road.
#pragma once

#include "traffic/traffic_state.h"

// Lets those cross who safely can, and tells each car where to stop. Call it a few times a second.
void walkers_meet_traffic(Walkers *walkers, Traffic *traffic);
