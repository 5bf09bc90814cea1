// Judges an ego that does not get on.
#pragma once

#include "sim/world.h"

// Returns whether it has stood for so long that the run is over.
bool judge_standstill(Simulation *sim);
