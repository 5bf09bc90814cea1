#include <string.h>
#include <xodr/builder.h>

#include "base/array.h"
#include "geom/vector.h"

struct xodr_builder {
  xodr_error error;
  ARRAY(Vec3) positions;
  ARRAY(Vec2) uvs;
  ARRAY(uint32_t) indices;
  ARRAY(xodr_material) materials; // each has triangles
  ARRAY(char *) names; // owned
  const char *material; // for the next triangle
};

xodr_builder *xodr_builder_create(void) {
  xodr_builder *builder = calloc(1, sizeof *builder);
  if (builder) builder->material = "";
  return builder;
}

void xodr_builder_free(xodr_builder *builder) {
  if (!builder) return;
  for (uint32_t i = 0; i < builder->names.count; i++) free(builder->names.items[i]);
  free(builder->names.items);
  free(builder->materials.items);
  free(builder->indices.items);
  free(builder->uvs.items);
  free(builder->positions.items);
  free(builder);
}

void xodr_builder_material(xodr_builder *builder, const char *name) {
  for (uint32_t i = 0; i < builder->names.count; i++) {
    if (strcmp(builder->names.items[i], name) != 0) continue;
    builder->material = builder->names.items[i];
    return;
  }
  size_t size = strlen(name) + 1;
  char *copy = RESERVE(&builder->error, builder->names, 1) ? malloc(size) : NULL;
  if (!copy) fail_out_of_memory(&builder->error);
  else builder->material = builder->names.items[builder->names.count++] = memcpy(copy, name, size);
}

uint32_t xodr_builder_vertices(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs, uint32_t count) {
  xodr_error *error = &builder->error;
  uint32_t first = builder->positions.count;
  if (failed(error) || !RESERVE(error, builder->positions, count) || !RESERVE(error, builder->uvs, count)) return first;
  for (uint32_t i = 0; i < count; i++) {
    builder->positions.items[builder->positions.count++] = points[i];
    builder->uvs.items[builder->uvs.count++] = uvs ? uvs[i] : (Vec2){0};
  }
  return first;
}

void xodr_builder_triangle(xodr_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
  xodr_error *error = &builder->error;
  if (failed(error) || !RESERVE(error, builder->indices, 3)) return;
  uint32_t used = builder->materials.count;
  if (!used || strcmp(builder->materials.items[used - 1].name, builder->material) != 0)
    PUSH(error, builder->materials, (xodr_material){builder->material, builder->indices.count});
  const uint32_t corners[] = {a, b, c};
  for (int i = 0; i < 3; i++) builder->indices.items[builder->indices.count++] = corners[i];
}

static uint32_t add_at_least_three(xodr_builder *builder, const Vec3 *points, const Vec2 *uvs, uint32_t count) {
  if (count < 3) fail(&builder->error, "invalid-argument", 0, "A strip or a fan needs three points, not %u.", count);
  return xodr_builder_vertices(builder, points, uvs, count);
}

uint32_t xodr_builder_strip(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs, uint32_t count) {
  uint32_t first = add_at_least_three(builder, points, uvs, count);
  for (uint32_t i = 0; i + 2 < count; i++)
    xodr_builder_triangle(builder, first + i + i % 2, first + i + 1 - i % 2, first + i + 2);
  return first;
}

uint32_t xodr_builder_fan(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs, uint32_t count) {
  uint32_t first = add_at_least_three(builder, points, uvs, count);
  for (uint32_t i = 2; i < count; i++) xodr_builder_triangle(builder, first, first + i - 1, first + i);
  return first;
}

void xodr_builder_merge(xodr_builder *builder, const xodr_builder *other) {
  if (other == builder) fail(&builder->error, "invalid-argument", 0, "A builder cannot be merged into itself.");
  if (!failed(&builder->error)) builder->error = other->error;
  const char *own = builder->material;
  uint32_t first = xodr_builder_vertices(builder, other->positions.items, other->uvs.items, other->positions.count);
  const uint32_t *indices = other->indices.items;
  for (uint32_t i = 0, next = 0; i < other->indices.count && !failed(&builder->error); i += 3) {
    if (next < other->materials.count && other->materials.items[next].first_index == i)
      xodr_builder_material(builder, other->materials.items[next++].name);
    xodr_builder_triangle(builder, first + indices[i], first + indices[i + 1], first + indices[i + 2]);
  }
  builder->material = own;
}

void xodr_builder_stitch(xodr_builder *builder, const xodr_builder *other, uint32_t count) {
  uint32_t far = builder->positions.count, near = far - count;
  if (count < 2 || count > far || count > other->positions.count)
    fail(&builder->error, "invalid-argument", 0, "Meshes of %u and %u vertices cannot be stitched along %u.", far,
         other->positions.count, count);
  for (uint32_t i = 0; i + 1 < count && !failed(&builder->error); i++) {
    xodr_builder_triangle(builder, near + i, near + i + 1, far + i);
    xodr_builder_triangle(builder, near + i + 1, far + i + 1, far + i);
  }
  xodr_builder_merge(builder, other);
}

bool xodr_builder_validate(const xodr_builder *builder, xodr_error *error) {
  xodr_error found = builder->error;
  uint32_t vertices = builder->positions.count;
  if (!builder->indices.count) fail(&found, "invalid-mesh", 0, "The mesh has no triangle.");
  for (uint32_t i = 0; i < vertices && !failed(&found); i++) {
    Vec3 at = builder->positions.items[i];
    if (!isfinite(at.x + at.y + at.z + builder->uvs.items[i].x + builder->uvs.items[i].y))
      fail(&found, "invalid-mesh", 0, "Vertex %u has a number that is not finite.", i);
  }
  for (uint32_t i = 0; i < builder->indices.count && !failed(&found); i++) {
    uint32_t index = builder->indices.items[i];
    if (index >= vertices)
      fail(&found, "invalid-mesh", 0, "Triangle %u names vertex %u, of %u.", i / 3, index, vertices);
    if (index == builder->indices.items[i % 3 ? i - 1 : i + 2])
      fail(&found, "invalid-mesh", 0, "Triangle %u names vertex %u twice.", i / 3, index);
  }
  if (error) *error = found;
  return !failed(&found);
}

xodr_mesh xodr_builder_mesh(const xodr_builder *builder) {
  return (xodr_mesh){builder->positions.count, builder->indices.count, builder->materials.count,
                     builder->positions.items, builder->uvs.items,     builder->indices.items,
                     builder->materials.items};
}
