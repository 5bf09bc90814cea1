// Fits OpenDRIVE's elevation and superelevation to the ground under a chain, and measures what is left.
#pragma once

#include "sketch/draft.h"

// Returns the levelling that would put a cut into a junction's plane.
Levelling plane_above_ground(const Sketch *sketch, const Junction *junction, const Cut *cut);
// Adds the profiles of all stretches and connecting roads.
void fit_profiles(Sketch *sketch);
