// Makes crosswalks into surfaces to walk on. In real maps they span holes between lanes, and stop short of the
// pavement.
#pragma once

#include "export/plain_mesh.h"

// Adds the surfaces of the crosswalks among the mesher's plans, each extended to any pavement within a metre.
void plain_crosswalks(Plain *plain);
// Returns an estimate of the triangles that plain_crosswalks would add, without making them.
double crosswalk_triangles(const Mesher *mesher);
