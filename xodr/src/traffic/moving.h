// Moves a car along its tracks, and from one link's queue to the next.
#pragma once

#include "traffic/traffic_state.h"

// Moves the car with this index by its speed and acceleration. At a dead end it leaves the map.
void move_car(Traffic *traffic, uint32_t index, double seconds);
