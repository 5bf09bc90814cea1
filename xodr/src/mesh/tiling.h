// Groups everything that is drawn into spatial tiles. The tiles are meshed later, on request.
#pragma once

#include "model/map.h"

// Needs the slabs.
void tiling_build(Map *map, xodr_error *error);
