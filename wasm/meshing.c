// Exports that mesh tiles.
#include "boundary.h"
#include "mesh/parts.h"

_Static_assert(sizeof(Instance) == 56 && sizeof(PackedNormal) == 4 && MESH_COUNT == 4 && SHAPE_COUNT == 6,
               "web/core/tiles.ts");

static Mesher *mesher;

EXPORT(tileCount) uint32_t tile_count(void) { return xodr_tile_count(current_map); }

// Lists the tile's origin and count of triangles so far, each mesh's six arrays, and each shape's instances.
// `spent` is that count from the tile before. NULL on failure.
EXPORT(meshTile) const Block *mesh_tile(uint32_t tile, double tolerance, double spent) {
  static Block blocks[2 + 6 * MESH_COUNT + SHAPE_COUNT + 1];
  if (!mesher) mesher = xodr_mesher_create(current_map, tolerance);
  last_error = (xodr_error){0};
  if (!mesher) {
    fail_out_of_memory(&last_error);
    return NULL;
  }
  mesher->error = last_error;
  mesher->tolerance = tolerance;
  mesher->triangles = spent;
  mesher->stations.work = 0;
  if (!mesher_build(mesher, tile, false)) {
    last_error = mesher->error;
    return NULL;
  }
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
