// Exports that mesh tiles.
#include "boundary.h"
#include "mesh/parts.h"
#include "mesh/tiling.h"

_Static_assert(sizeof(Instance) == 56 && sizeof(PackedNormal) == 4 && MESH_COUNT == 4 && SHAPE_COUNT == 6,
               "web/core/tiles.ts");

_Static_assert(sizeof(Cell) == 96 && offsetof(Cell, pixel) == 72 && offsetof(Cell, children) == 88,
               "web/core/cells.ts");

#define FULL_DETAIL 0.01 // metres

static Mesher *mesher;

EXPORT(tileCount) uint32_t tile_count(void) { return xodr_tile_count(current_map); }

// Lists the cells, and the least `pixel` of one that holds ribbons.
EXPORT(cellBlocks) const Block *cell_blocks(void) {
  static const double ribbon_pixel = RIBBON_CELL_SIZE / CELL_PIXELS;
  static Block blocks[] = {{0}, {&ribbon_pixel, sizeof ribbon_pixel}, {NULL, -1}};
  blocks[0] = BLOCK_OF(current_map->cells);
  return blocks;
}

static bool start_meshing(double tolerance, double spent) {
  if (!mesher) mesher = xodr_mesher_create(current_map, tolerance);
  last_error = (xodr_error){0};
  if (!mesher) {
    fail_out_of_memory(&last_error);
    return false;
  }
  mesher->error = last_error;
  mesher->tolerance = tolerance;
  mesher->triangles = spent;
  mesher->stations.work = 0;
  return true;
}

// Lists the origin, the count of triangles so far, each mesh's six arrays, and each shape's instances. NULL on failure.
static const Block *list_buffers(void) {
  static Block blocks[2 + 6 * MESH_COUNT + SHAPE_COUNT + 1];
  last_error = mesher->error;
  if (failed(&last_error)) return NULL;
  Block *next = blocks;
  *next++ = (Block){&mesher->origin, sizeof mesher->origin};
  *next++ = (Block){&mesher->triangles, sizeof mesher->triangles};
  for (const Mesh *mesh = mesher->meshes; mesh < mesher->meshes + MESH_COUNT; mesh++) {
    *next++ = BLOCK_OF(mesh->positions);
    *next++ = BLOCK_OF(mesh->normals);
    *next++ = BLOCK_OF(mesh->keys);
    *next++ = BLOCK_OF(mesh->coords);
    *next++ = BLOCK_OF(mesh->dashes);
    *next++ = BLOCK_OF(mesh->indices);
  }
  for (int shape = 0; shape < SHAPE_COUNT; shape++) *next++ = BLOCK_OF(mesher->instances[shape]);
  *next = LAST_BLOCK;
  return blocks;
}

// `spent` is the count of triangles from the tile before.
EXPORT(meshTile) const Block *mesh_tile(uint32_t tile, double tolerance, double spent) {
  if (!start_meshing(tolerance, spent)) return NULL;
  mesher_build(mesher, tile, false);
  return list_buffers();
}

EXPORT(meshCell) const Block *mesh_cell(uint32_t cell, double spent) {
  if (!start_meshing(FULL_DETAIL, spent)) return NULL;
  mesher_build_cell(mesher, cell, true);
  return list_buffers();
}
