// Tells whether a road's declared length is all that is wrong with it.
#pragma once

#include "check/quality/pairing.h"

// Whether the road, which must be in the map, can be given this length without a new fault.
bool may_set_length(const Pairing *pairing, Element element, double length);
