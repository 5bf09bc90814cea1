#include "export/plain_mesh.h"

static Float3 narrowed(Vec3 v) { return (Float3){(float)v.x, (float)v.y, (float)v.z}; }

bool plain_reserve(Plain *plain, PlainMesh *mesh, uint32_t vertices, uint32_t triangles) {
  xodr_error *error = &plain->mesher->error;
  return RESERVE(error, mesh->positions, vertices) && RESERVE(error, mesh->normals, vertices) &&
         RESERVE(error, mesh->uvs, vertices) && RESERVE(error, mesh->keys, vertices) &&
         RESERVE(error, mesh->indices, 3 * (uint64_t)triangles);
}

uint32_t plain_vertex(PlainMesh *mesh, PlainVertex vertex) {
  mesh->normals.items[mesh->normals.count++] = narrowed(vertex.normal);
  mesh->uvs.items[mesh->uvs.count++] = vertex.uv;
  mesh->keys.items[mesh->keys.count++] = vertex.key;
  mesh->positions.items[mesh->positions.count] = narrowed(vertex.position);
  return mesh->positions.count++;
}

void plain_face(Plain *plain, PlainMesh *mesh, const PlainVertex *corners, uint32_t count) {
  if (!count_triangles(plain->mesher, count - 2) || !plain_reserve(plain, mesh, count, count - 2)) return;
  uint32_t first = mesh->positions.count;
  for (uint32_t i = 0; i < count; i++) plain_vertex(mesh, corners[i]);
  for (uint32_t i = 2; i < count; i++) {
    const uint32_t triangle[] = {first, first + i - 1, first + i};
    for (int j = 0; j < 3; j++) mesh->indices.items[mesh->indices.count++] = triangle[j];
  }
}
