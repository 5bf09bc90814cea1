// Meshes objects that are given by their corners, flat objects, and the markings on both.
#pragma once

#include "mesh/object_copy.h"

// Draws the copy's outlines, or its footprint if it is flat, and its markings. Returns false if it still needs a body.
bool mesh_outlines(Mesher *mesher, const ObjectShape *copy);
