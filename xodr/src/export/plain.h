// Makes meshes for other tools, which have none of our shaders. Each has one material, real normals and cut dashes.
#pragma once

#include "export/plain_mesh.h"

// Converts the cell that the mesher has just built. `layers` has a bit for each xodr_layer. Returns false on failure.
bool plain_build(Plain *plain, uint32_t layers);
void plain_free(Plain *plain);

// Replaces the mesher's plans with an area for each stretch of a lane that has width, and a line along its centre.
bool plan_lanes(Mesher *mesher, uint32_t section);
