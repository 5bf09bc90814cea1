// Meshes for other tools, which have none of our shaders: one material each, real normals, and dashes cut out.
#pragma once

#include "mesh/buffers.h"

// As in web/export/surfaces.ts.
typedef enum {
  LAYER_LANES,
  LAYER_GROUND,
  LAYER_MARKS,
  LAYER_OBJECTS,
  LAYER_SIGNALS,
  LAYER_CROSSWALKS,
  LAYER_COUNT
} Layer;

// Relative to the mesher's origin.
typedef struct {
  ARRAY(Float3) positions, normals;
  ARRAY(Float2) uvs;
  ARRAY(uint32_t) keys, indices;
} PlainMesh;

// Zero it, and set its mesher. Errors are the mesher's.
typedef struct {
  Mesher *mesher;
  PlainMesh meshes[LAYER_COUNT][MATERIAL_COUNT];
  ARRAY(uint32_t) copies; // of each vertex of the mesh being read, or NONE
} Plain;

typedef struct {
  Vec3 position, normal;
  Float2 uv;
  uint32_t key;
} PlainVertex;

// Meshes a cell, as mesher_build_cell does. `layers` has a bit for each Layer.
bool plain_build(Plain *plain, uint32_t cell, bool is_coarse, uint32_t layers);
void plain_free(Plain *plain);

// Adds a convex face as a fan. Its corners run anticlockwise.
void plain_face(Plain *plain, PlainMesh *mesh, const PlainVertex *corners, uint32_t count);
// The surfaces of the crosswalks among the mesher's plans, extended to pavements within a metre.
void plain_crosswalks(Plain *plain);
// Replaces the mesher's plans: an area for each stretch of a lane that has width, and a line along its centre.
bool plan_lanes(Mesher *mesher, uint32_t section);
