// Draws a terrain at several levels of detail, as GeoMipMaps (de Boer, 2000): square patches, each with every first,
// second or fourth node and so on.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../terrain.h"

typedef struct xodr_patches xodr_patches;

// What lies behind a plane is out of view.
typedef struct {
  xodr_point normal;
  double offset;
} xodr_plane;

// Everything is relative to the grid's origin. A patch may be off by `error` plus `error_per_metre` times its distance.
typedef struct {
  xodr_point eye;
  double error, error_per_metre;
  xodr_plane planes[6];
} xodr_patch_view;

// The array belongs to the patches.
typedef struct {
  double triangles; // About how many the mesh would have.
  const uint8_t *first_level; // The first of `count` levels, one for each patch. Equal levels give equal meshes.
  uint32_t count;
} xodr_patch_choice;

// The arrays are valid until the next mesh.
typedef struct {
  uint32_t vertex_count, index_count;
  const float *positions; // Three for each vertex: x, y and z less the grid's origin.
  const uint32_t *indices;
} xodr_patch_mesh;

// The terrain must outlive the patches.
xodr_patches *xodr_patches_create(const xodr_terrain *terrain, xodr_error *error);
// Measures a few more patches, and returns whether any are left. The first choice measures all that are.
bool xodr_patches_prepare(xodr_patches *patches);
void xodr_patches_free(xodr_patches *patches);
// Sets each patch to its coarsest level that will do for this view.
void xodr_patches_choose(xodr_patches *patches, const xodr_patch_view *view, xodr_patch_choice *out);
bool xodr_patches_mesh(xodr_patches *patches, xodr_patch_mesh *out, xodr_error *error);

// Writes two bytes for each node, for a texture: the x and y of its normal, scaled to run from 1 to 255.
void xodr_terrain_normals(const xodr_terrain *terrain, uint8_t *bytes);

// ---- Creating a terrain in two steps, so that a large grid is never in memory twice.

// The caller writes the heights to where xodr_terrain_heights points, and then calls xodr_terrain_complete.
xodr_terrain *xodr_terrain_allocate(xodr_grid grid, xodr_error *error);
// Checks the heights, and fills in those that are NaN.
bool xodr_terrain_complete(xodr_terrain *terrain, xodr_error *error);
