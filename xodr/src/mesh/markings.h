// Meshes the lines that follow an object's corners: painted markings, and the borders of traffic islands.
#pragma once

#include "mesh/object_copy.h"

// A line of paint is this many metres wide where the file does not say.
#define LINE_WIDTH 0.12

void mesh_marking(Mesher *mesher, const ObjectShape *copy, const Marking *marking);
