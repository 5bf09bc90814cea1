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

// ---- Whole tiles, with kerbs, paint, signals and objects

// What a surface is made of. Lanes come first, by their use, and the colours of paint last.
typedef enum {
  XODR_MATERIAL_DRIVING,
  XODR_MATERIAL_TRANSIT,
  XODR_MATERIAL_BIKING,
  XODR_MATERIAL_PARKING,
  XODR_MATERIAL_SHOULDER,
  XODR_MATERIAL_RESTRICTED,
  XODR_MATERIAL_RAIL,
  XODR_MATERIAL_WALKING,
  XODR_MATERIAL_KERB,
  XODR_MATERIAL_MEDIAN,
  XODR_MATERIAL_OTHER,
  XODR_MATERIAL_FILL,
  XODR_MATERIAL_KERB_FACE,
  XODR_MATERIAL_CONCRETE,
  XODR_MATERIAL_METAL,
  XODR_MATERIAL_WALL,
  XODR_MATERIAL_ROOF,
  XODR_MATERIAL_TRUNK,
  XODR_MATERIAL_LEAVES,
  XODR_MATERIAL_HOUSING,
  XODR_MATERIAL_PATCH,
  XODR_MATERIAL_PLAIN,
  XODR_MATERIAL_ARROW,
  XODR_MATERIAL_GRASS,
  XODR_MATERIAL_EDGE,
  XODR_MATERIAL_WHITE,
  XODR_MATERIAL_YELLOW,
  XODR_MATERIAL_BLUE,
  XODR_MATERIAL_GREEN,
  XODR_MATERIAL_RED,
  XODR_MATERIAL_ORANGE,
  XODR_MATERIAL_VIOLET,
  XODR_MATERIAL_BLACK
} xodr_tile_material;

// Triangles wind anticlockwise seen from their front, and no triangle mixes keys or materials.
typedef struct {
  uint32_t vertex_count, index_count;
  const float *positions; // Three for each vertex: x, y and z less the tile's origin.
  // Four for each vertex: x, y and z times 127, and an xodr_tile_material. On marks the vector points from the middle
  // of a line to its edge, and is zero in a filled area.
  const int8_t *normals;
  const uint32_t *keys; // One for each vertex: the lane, signal or object, or 0.
  // Two for each vertex. On lanes they are as in xodr_lane_mesh. On marks they are the distance along the line, and its
  // signed half width. The other meshes have none.
  const float *coords;
  // Two for each vertex of the marks alone: the length of a dash, and the period. A period of 0 is a solid line, and a
  // negative length is a dot.
  const float *dashes;
  const uint32_t *indices;
  uint64_t reserved[4];
} xodr_tile_mesh;

// Each shape measures one metre in every direction, is centred on its z axis, and stands on z = 0.
typedef enum {
  XODR_SHAPE_ARROW, // It shows a lane's driving direction, and is no part of the map.
  XODR_SHAPE_BOX,
  XODR_SHAPE_CYLINDER,
  XODR_SHAPE_CROWN, // The crown of a tree.
  XODR_SHAPE_PLATE, // A sign that faces +x.
  XODR_SHAPE_STENCIL // Paint that lies flat, and reads along +x.
} xodr_shape;

// A box with this `face` is the head of a street lamp, and shines down from its foot.
#define XODR_LAMP_HEAD 1

typedef struct {
  float rows[3][4]; // The matrix from the shape to the tile.
  uint32_t key;
  uint16_t material; // An xodr_tile_material.
  uint16_t face; // It is equal for plates and stencils that show the same picture. On others it is 0 or XODR_LAMP_HEAD.
} xodr_instance;

// All copies of one shape in a tile.
typedef struct {
  xodr_shape shape;
  const xodr_instance *first; // The first of `count` copies.
  uint32_t count;
  uint64_t reserved[2];
} xodr_instance_group;

typedef struct {
  xodr_point origin;
  xodr_tile_mesh lanes;
  xodr_tile_mesh ground; // The faces of kerbs, and the asphalt that fills holes in junctions.
  xodr_tile_mesh marks;
  xodr_tile_mesh objects;
  const xodr_instance_group *groups; // One for each shape that the tile has copies of.
  uint32_t group_count;
  uint64_t reserved[24];
} xodr_tile;

// The arrays are valid until the next call on this mesher. It fails with "invalid-argument", "out-of-memory", or
// "limit-triangles" once this mesher has made more triangles than the map's limit. A mesher that has failed stays so.
XODR_API bool xodr_mesh_tile(xodr_mesher *mesher, uint32_t tile, xodr_tile *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
