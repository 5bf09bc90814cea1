// Works out where each kind of position is.
#pragma once

#include "scenario/play/run.h"

// A position that is not on the map is reported, and the nearest that is stands in for it.
Spot resolve_position(Run *run, uint32_t position);
