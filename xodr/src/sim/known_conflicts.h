// Remembers the conflicts of each junction that the ego has come near, for its sensors, its score and the follower.
#pragma once

#include "sim/sensor_memory.h"

// Returns the conflicts between the junction's movements, as a range of the memory's `known_conflicts`.
Range conflicts_in(const Map *map, xodr_error *error, SensorMemory *memory, uint32_t junction);
