// Builds a triangle mesh of your own. Triangles wind anticlockwise seen from their front.
//
// A call that fails makes the builder ignore all later ones, so it is enough to check xodr_builder_validate at the end.
#ifndef XODR_BUILDER_H
#define XODR_BUILDER_H

#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xodr_builder xodr_builder;

// It applies from this index to the next material's first.
typedef struct {
  const char *name;
  uint32_t first_index;
} xodr_material;

// The arrays belong to the builder, and are valid until it changes.
typedef struct {
  uint32_t vertex_count, index_count, material_count;
  const xodr_point *positions;
  const xodr_vec2 *uvs;
  const uint32_t *indices;
  const xodr_material *materials;
} xodr_mesh;

// Gives NULL when out of memory.
XODR_API xodr_builder *xodr_builder_create(void);
XODR_API void xodr_builder_free(xodr_builder *builder);

// For the triangles from now on. The name is copied. Until the first call it is empty.
XODR_API void xodr_builder_material(xodr_builder *builder, const char *name);
// These three give the index of the first point that they add. `uvs` may be NULL, for zeros.
XODR_API uint32_t xodr_builder_vertices(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs,
                                        uint32_t count);
// The points alternate between the strip's left and right edge.
XODR_API uint32_t xodr_builder_strip(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs,
                                     uint32_t count);
// The first point is the hub, and the others run anticlockwise about it.
XODR_API uint32_t xodr_builder_fan(xodr_builder *builder, const xodr_point *points, const xodr_vec2 *uvs,
                                   uint32_t count);
XODR_API void xodr_builder_triangle(xodr_builder *builder, uint32_t a, uint32_t b, uint32_t c);

// Appends another builder's mesh, with its materials. The material for later triangles stays what it was.
XODR_API void xodr_builder_merge(xodr_builder *builder, const xodr_builder *other);
// Merges, and joins the last `count` vertices before with the first `count` of `other`. Both rows run from left to
// right.
XODR_API void xodr_builder_stitch(xodr_builder *builder, const xodr_builder *other, uint32_t count);

// False if a call has failed, there is no triangle, an index is out of range or repeated within a triangle, or a number
// is not finite. `error` then says which, and may be NULL.
XODR_API bool xodr_builder_validate(const xodr_builder *builder, xodr_error *error);
XODR_API xodr_mesh xodr_builder_mesh(const xodr_builder *builder);

#ifdef __cplusplus
}
#endif
#endif
