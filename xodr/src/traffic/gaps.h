// Judges whether a car can take its path without making anyone brake who has the right of way.
#pragma once

#include "traffic/state.h"

// Returns whether the car must still give way to traffic. `visit` is its last.
bool must_give_way(const Traffic *traffic, const Car *car, const Visit *visit);
// Returns whether the ego or an actor keeps the car out of the zone: by standing in its way, or by coming first.
bool must_wait_for_outsider(const Traffic *traffic, const Car *car, const Visit *visit);
