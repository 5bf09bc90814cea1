// Puts cars on the map: all of them at the start, and later one for each that has left.
#pragma once

#include "traffic/state.h"

// Allocates the cars and their visits, and places as many as are wanted and fit, at rest.
void place_cars(Traffic *traffic, const xodr_sim_options *options);
// Tries to bring a car that has left back onto the map, as a new one of the same kind.
void replace_car(Traffic *traffic, Car *car);
