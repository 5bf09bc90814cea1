// The buffers of meshes that need none of our shaders, and the ways to add to them.
#pragma once

#include "mesh/buffers.h"

enum { LAYER_COUNT = XODR_LAYER_CROSSWALKS + 1 };
_Static_assert((int)MESH_LANES == XODR_LAYER_LANES && (int)MESH_GROUND == XODR_LAYER_GROUND &&
                   (int)MESH_MARKS == XODR_LAYER_MARKS && (int)MESH_OBJECTS == XODR_LAYER_OBJECTS,
               "each MeshKind must have its layer");

// Positions are in metres, relative to the mesher's origin.
typedef struct {
  ARRAY(Float3) positions, normals;
  ARRAY(Float2) uvs;
  ARRAY(uint32_t) keys, indices;
} PlainMesh;

// To start one, zero it and set its mesher. Errors are recorded in the mesher.
typedef struct {
  Mesher *mesher;
  PlainMesh meshes[LAYER_COUNT][MATERIAL_COUNT];
  ARRAY(uint32_t) copies; // Each vertex of the mesh being read has its copy's index here, or NONE.
} Plain;

typedef struct {
  Vec3 position, normal;
  Float2 uv;
  uint32_t key;
} PlainVertex;

// Makes room for this many more vertices and triangles. Returns false when out of memory.
bool plain_reserve(Plain *plain, PlainMesh *mesh, uint32_t vertices, uint32_t triangles);
// Returns the new vertex's index. The room for it must have been reserved.
uint32_t plain_vertex(PlainMesh *mesh, PlainVertex vertex);
// Adds a convex face as a fan of triangles. Its corners run anticlockwise.
void plain_face(Plain *plain, PlainMesh *mesh, const PlainVertex *corners, uint32_t count);
