// Works out what a cell will cost in an export, before its dashes are cut and its instances are written out.
#pragma once

#include "mesh/buffers.h"

// Returns what the given layers of the cell that the mesher has just built count towards the limit on triangles.
double export_cost(const Mesher *mesher, uint32_t layers, bool keeps_copies);
