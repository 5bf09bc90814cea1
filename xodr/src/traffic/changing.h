// Changes lanes by MOBIL (Kesting, Treiber and Helbing, 2007). A car holds both lanes until it has crossed.
#pragma once

#include "traffic/traffic_state.h"

// Starts a change for the car with this index, if one is safe and worth it.
void consider_changing(Traffic *traffic, uint32_t index);
