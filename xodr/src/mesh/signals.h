// The part of meshing signals that objects use too, since some maps write their signs as objects.
#pragma once

#include "mesh/buffers.h"

// Draws a sign of the usual size and height, on a pole that stands at `at`.
void mesh_sign(Mesher *mesher, const Placement *at, uint32_t key, uint32_t face);
