// Decides which lanes of a junction's arms are joined, and lays the connecting roads between them.
#pragma once

#include "sketch/draft.h"

// A turn's centre line has about this radius, if the arms are straight.
double turning_radius(const Sketch *sketch);

// Adds the connecting roads for the junction that is about to be added. Returns false, with nothing added, if one of
// them would fold over.
bool connect_arms(Sketch *sketch, Range arms);
