// Turns a map into triangles, one spatial tile at a time.
#ifndef XODR_MESH_H
#define XODR_MESH_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xodr_mesher xodr_mesher;

// Triangles wind anticlockwise seen from above, and no triangle mixes keys.
typedef struct {
  xodr_point origin;
  uint32_t vertex_count, index_count;
  const float *positions; // x, y, z less the origin
  const int8_t *normals; // x, y, z times 127, and a fourth byte that is reserved
  const float *coords; // s, and the way across from the lane's right border (0) to its left (1)
  const uint32_t *keys;
  const uint32_t *indices;
} xodr_lane_mesh;

XODR_API uint32_t xodr_tile_count(const xodr_map *map);
// `tolerance` is the most that the mesh may differ from the exact surface. Gives NULL when out of memory.
// The map must outlive the mesher.
XODR_API xodr_mesher *xodr_mesher_create(const xodr_map *map, double tolerance);
// The arrays are valid until the next call on this mesher. On false, `error` says why.
XODR_API bool xodr_mesh_lanes(xodr_mesher *mesher, uint32_t tile, xodr_lane_mesh *out, xodr_error *error);
XODR_API void xodr_mesher_free(xodr_mesher *mesher);

#ifdef __cplusplus
}
#endif
#endif
