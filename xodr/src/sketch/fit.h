// Fits OpenDRIVE's elevation and superelevation to the ground under a chain, and measures what is left.
#pragma once

#include "sketch/draft.h"

// Adds the profiles for the chain that has these cuts.
void fit_chain(Sketch *sketch, Range cuts, bool is_closed);
