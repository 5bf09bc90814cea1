// Puts cars on the map: all over it at the start, and later at its edges.
#pragma once

#include "traffic/traffic_state.h"

// Finds the links at which cars may enter, and places as many of `wanted` cars as fit.
void place_cars(Traffic *traffic, uint32_t wanted);
// Puts a car that is off the map at a source, if there is room.
void try_to_enter(Traffic *traffic, uint32_t index);
