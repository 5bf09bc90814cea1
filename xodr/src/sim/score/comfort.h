// Measures the accelerations and jerks that the ego's passengers feel.
#pragma once

#include "sim/world.h"

// Starts from the ego's present motion, taken as steady.
void begin_comfort(Simulation *sim);
void measure_comfort(Simulation *sim);
