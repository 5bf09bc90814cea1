// Decides when a car asks for a grant, whether it gets one, and whether it keeps it.
#pragma once

#include "traffic/state.h"

// Call this once in CHOICE_SECONDS.
void tend_grants(Traffic *traffic, Car *car);
