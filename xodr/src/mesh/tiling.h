// Sorts what is meshed into tiles, under a quadtree of coarser cells.
#pragma once

#include "model/map.h"

#define CELL_PIXELS 1400.0 // a cell's mesh serves until the cell is this wide on screen
#define RIBBON_CELL_SIZE 4096.0 // metres. In a cell this large a lane is about a pixel wide, so a road is one ribbon

static inline bool cell_has_ribbons(const Cell *cell) { return cell->pixel >= RIBBON_CELL_SIZE / CELL_PIXELS; }

void tiling_build(Map *map, xodr_error *error);
