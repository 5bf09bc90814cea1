// Hands a terrain's patches and normals to the viewer.
#include "terrain/patches.h"
#include "terrain/terrain.h"

// A normal's component from -1 to 1 becomes a byte from 1 to 255.
#define BYTE_MIDDLE 128
#define BYTE_REACH 127

struct xodr_patches {
  const Grid *grid;
  Patches patches;
};

xodr_patches *xodr_patches_create(const xodr_terrain *terrain, xodr_error *error) {
  error = CLEARED(error);
  xodr_patches *made = calloc(1, sizeof *made);
  if (!made) {
    fail_out_of_memory(error);
    return NULL;
  }
  made->grid = &terrain->grid;
  patches_start(&made->patches, made->grid, error);
  if (!failed(error)) return made;
  xodr_patches_free(made);
  return NULL;
}

bool xodr_patches_prepare(xodr_patches *patches) { return patches_measure_some(&patches->patches, patches->grid); }

void xodr_patches_free(xodr_patches *patches) {
  if (patches) patches_free(&patches->patches);
  free(patches);
}

void xodr_patches_choose(xodr_patches *patches, const xodr_patch_view *view, xodr_patch_choice *out) {
  Patches *own = &patches->patches;
  while (xodr_patches_prepare(patches)) continue;
  *out = (xodr_patch_choice){patches_choose(own, patches->grid, view), own->levels.items, own->levels.count};
}

bool xodr_patches_mesh(xodr_patches *patches, xodr_patch_mesh *out, xodr_error *error) {
  error = CLEARED(error);
  Patches *own = &patches->patches;
  patches_mesh(own, patches->grid, error);
  *out = (xodr_patch_mesh){own->positions.count / 3, own->indices.count, own->positions.items, own->indices.items};
  return !failed(error);
}

// The slope comes from the nodes to either side, or from the node itself at the grid's edge.
static Vec3 node_normal(const Grid *grid, uint32_t column, uint32_t row) {
  uint32_t west = column - (column > 0), east = column + (column + 1 < grid->columns);
  uint32_t south = row - (row > 0), north = row + (row + 1 < grid->rows);
  return unit((Vec3){(*grid_node(grid, west, row) - *grid_node(grid, east, row)) / (double)(east - west),
                     (*grid_node(grid, column, south) - *grid_node(grid, column, north)) / (double)(north - south),
                     grid->cell});
}

void xodr_terrain_normals(const xodr_terrain *terrain, uint8_t *bytes) {
  for (uint32_t row = 0; row < terrain->grid.rows; row++) {
    for (uint32_t column = 0; column < terrain->grid.columns; column++) {
      Vec3 normal = node_normal(&terrain->grid, column, row);
      *bytes++ = (uint8_t)rint(BYTE_MIDDLE + BYTE_REACH * normal.x);
      *bytes++ = (uint8_t)rint(BYTE_MIDDLE + BYTE_REACH * normal.y);
    }
  }
}
