// Makes a junction of each site that can have one, and says why the others cannot.
#pragma once

#include "sketch/draft.h"

// Adds the junctions with their arms and connecting roads, and marks the quads that they replace.
void make_junctions(Sketch *sketch);
