// Decides how hard a car accelerates or brakes, for its limit and for all that is ahead of it.
#pragma once

#include "traffic/traffic_state.h"

// Sets the acceleration of the car with this index.
void choose_acceleration(Traffic *traffic, uint32_t index);
