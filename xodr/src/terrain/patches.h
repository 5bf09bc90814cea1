// GeoMipMaps (de Boer, 2000): a grid in square patches, each drawn with every first, second, fourth ... node.
#pragma once

#include <xodr/unstable/patches.h>

#include "terrain/grid.h"

enum { PATCH_CELLS = 32, PATCH_LEVELS = 6, PATCH_HIDDEN = 0x80 };

typedef struct {
  float low, high;
  float errors[PATCH_LEVELS]; // the most that each level is off in height; they never fall
} Patch;

// Zero it first.
typedef struct {
  uint32_t columns, rows;
  ARRAY(Patch) patches;
  ARRAY(uint8_t) levels; // with PATCH_HIDDEN for one that is out of view
  ARRAY(float) positions; // x, y, z less the grid's origin
  ARRAY(uint32_t) indices;
} Patches;

typedef xodr_patch_view PatchView;

// Every patch starts at the finest level.
void patches_measure(Patches *patches, const Grid *grid, xodr_error *error);
// These do the same in steps. The second returns whether any patches are left.
void patches_start(Patches *patches, const Grid *grid, xodr_error *error);
bool patches_measure_some(Patches *patches, const Grid *grid);
// Sets each to its coarsest level that will do. Gives about the number of triangles.
double patches_choose(Patches *patches, const Grid *grid, const PatchView *view);
// Beside a coarser patch, an edge uses only that one's nodes, so no two levels leave a crack.
void patches_mesh(Patches *patches, const Grid *grid, xodr_error *error);
void patches_free(Patches *patches);
