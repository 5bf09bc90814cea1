// The buffers of the tile being meshed, and the primitives that fill them. Positions come in as world coordinates.
#pragma once

#include <xodr/unstable/surfaces.h>

#include "model/shapes.h"
#include "model/stations.h"

typedef xodr_tile_material Material;
enum { MATERIAL_COUNT = XODR_MATERIAL_BLACK + 1, SHAPE_COUNT = XODR_SHAPE_STENCIL + 1 };

// A lane's use is its material, and a mark's colour is how far its material lies past white.
#define SAME_USE(name) ((int)USE_##name == XODR_MATERIAL_##name)
#define SAME_COLOR(name) (XODR_MATERIAL_WHITE + COLOR_##name == XODR_MATERIAL_##name)
_Static_assert(SAME_USE(DRIVING) && SAME_USE(TRANSIT) && SAME_USE(BIKING) && SAME_USE(PARKING) && SAME_USE(SHOULDER) &&
                   SAME_USE(RESTRICTED) && SAME_USE(RAIL) && SAME_USE(WALKING) && SAME_USE(KERB) && SAME_USE(MEDIAN) &&
                   SAME_USE(OTHER) && (int)USE_COUNT == XODR_MATERIAL_FILL,
               "each LaneUse must have its material");
_Static_assert(SAME_COLOR(WHITE) && SAME_COLOR(YELLOW) && SAME_COLOR(BLUE) && SAME_COLOR(GREEN) && SAME_COLOR(RED) &&
                   SAME_COLOR(ORANGE) && SAME_COLOR(VIOLET) && SAME_COLOR(BLACK) &&
                   XODR_MATERIAL_WHITE + COLOR_COUNT == MATERIAL_COUNT,
               "each MarkColor must have its material");

typedef enum {
  MESH_LANES,
  MESH_GROUND, // kerbs, and the asphalt in junctions' holes
  MESH_MARKS,
  MESH_OBJECTS,
  MESH_COUNT
} MeshKind;

typedef struct {
  float x, y, z;
} Float3;

typedef struct {
  float x, y;
} Float2;

// For a mark it holds the direction from the line's middle to this edge, which the shader widens it along.
typedef struct {
  int8_t x, y, z, material;
} PackedNormal;

typedef struct {
  ARRAY(Float3) positions;
  ARRAY(PackedNormal) normals;
  ARRAY(uint32_t) keys;
  ARRAY(Float2) coords; // lanes: s and share across. Marks: distance along, and signed half width
  ARRAY(Float2) dashes; // marks only: painted length and period. A period of 0 is solid, and a negative length is dots
  ARRAY(uint32_t) indices;
} Mesh;

// What something covers on the ground. An area's last point joins its first.
typedef struct {
  uint32_t key;
  xodr_plan_kind kind;
  Range points;
  double s; // of the place on its road
} Plan;

struct xodr_mesher {
  const Map *map;
  xodr_error error;
  double tolerance;
  double pixel; // metres; what is much smaller is left out
  double triangles; // so far, in all tiles
  Vec3 origin;
  Range items; // of the tile
  const TileItem *item; // This is being meshed. It is NULL between items.
  const TileItem *surveyed_item; // is_on_level_ground has looked at this one, and keeps its answer below.
  bool is_level;
  Mesh meshes[MESH_COUNT];
  ARRAY(xodr_instance) instances[SHAPE_COUNT];
  xodr_instance_group groups[SHAPE_COUNT]; // These describe the instances to the caller.
  Stations stations;
  Points outline, tops, roof; // scratch
  ARRAY(uint32_t) scratch;
  struct FillScratch *fill;
  bool keeps_plans; // of objects and crosswalks, for exports
  ARRAY(Plan) plans;
  Points plan_points;
};

typedef xodr_mesher Mesher;

// What a surface is made of, and what picking it gives. Key 0 cannot be picked.
typedef struct {
  Material material;
  uint32_t key;
} Finish;

// False once the limit is passed, or anything has failed.
bool count_triangles(Mesher *mesher, double triangles);
// Makes room, and counts towards the triangle limit. NULL on failure. The two functions below need this first.
Mesh *mesh_reserve(Mesher *mesher, MeshKind kind, uint32_t vertices, uint32_t triangles);

static inline PackedNormal pack_normal(Vec3 normal, Material material) {
  return (PackedNormal){(int8_t)rint(normal.x * 127), (int8_t)rint(normal.y * 127), (int8_t)rint(normal.z * 127),
                        (int8_t)material};
}

static inline uint32_t mesh_vertex(const Mesher *mesher, Mesh *mesh, Vec3 point, PackedNormal normal, uint32_t key) {
  Vec3 local = subtract(point, mesher->origin);
  mesh->normals.items[mesh->normals.count++] = normal;
  mesh->keys.items[mesh->keys.count++] = key;
  mesh->positions.items[mesh->positions.count] = (Float3){(float)local.x, (float)local.y, (float)local.z};
  return mesh->positions.count++;
}

static inline void mesh_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
  uint32_t *out = &mesh->indices.items[mesh->indices.count];
  out[0] = a;
  out[1] = b;
  out[2] = c;
  mesh->indices.count += 3;
}

// A flat face whose corners run anticlockwise seen from its front.
void add_quad(Mesher *mesher, MeshKind kind, const Vec3 corners[4], Finish finish);
// Fills a simple polygon, of either winding, so that it faces up.
void add_polygon(Mesher *mesher, MeshKind kind, Vec3 *points, uint32_t count, Finish finish);
// Joins two cross-sections of a body. Seen from behind `from`, points that run clockwise give faces that look out.
void add_sleeve(Mesher *mesher, const Vec3 *from, const Vec3 *to, uint32_t count, Finish finish);
// `size` scales the unit shape along the placement's axes.
void add_instance(Mesher *mesher, xodr_shape shape, const Placement *at, Vec3 size, Finish finish, uint32_t face);
void add_rod(Mesher *mesher, Vec3 from, Vec3 to, double diameter, Finish finish);
// Both do nothing unless the mesher keeps plans. `plan_to` adds a point to the last plan.
void start_plan(Mesher *mesher, uint32_t key, xodr_plan_kind kind, double s);
void plan_to(Mesher *mesher, Vec3 point);

// A line of paint. Add its points in order.
typedef struct {
  Finish finish;
  double width, dash, period; // as in Mesh.dashes
  bool has_started;
} Stroke;

// `left` is the unit vector across the line, and `along` is the distance from the start of a dash.
void stroke_to(Mesher *mesher, Stroke *stroke, Vec3 point, Vec3 left, double along);
