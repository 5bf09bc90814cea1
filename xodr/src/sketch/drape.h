// Lays a sketch's quads on the ground, by clipping the grid's triangles to each.
#pragma once

#include "sketch/draft.h"

// Makes the mesh once all chains are there, and reports where roads cross.
void sketch_drape(Sketch *sketch);
