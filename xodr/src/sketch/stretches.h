// Cuts the chains into OpenDRIVE's ordinary roads, and links those to each other and to the junctions.
#pragma once

#include "sketch/draft.h"

// Adds the stretches, and gives each arm the id of its own.
void cut_stretches(Sketch *sketch);
