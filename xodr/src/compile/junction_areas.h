// Completes the surface of junctions: their boundaries, their elevation grids and the heights of their cross paths.
#pragma once

#include "model/map.h"

// It needs the ids to be resolved, and changes the heights of roads, so it runs before anything is measured.
void compile_junction_areas(Map *map, Reporter *reporter);
