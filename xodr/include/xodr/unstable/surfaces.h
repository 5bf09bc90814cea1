// Meshes and outlines for other tools, which have none of our shaders: one material a mesh, and dashes cut out.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "viewer.h"

typedef struct xodr_surfaces xodr_surfaces;

typedef enum {
  XODR_LAYER_LANES,
  XODR_LAYER_GROUND,
  XODR_LAYER_MARKS,
  XODR_LAYER_OBJECTS,
  XODR_LAYER_SIGNALS,
  XODR_LAYER_CROSSWALKS
} xodr_layer;

// Each vertex has three numbers of `positions` and of `normals`, two of `uvs`, and a key.
typedef struct {
  xodr_layer layer;
  xodr_tile_material material;
  uint32_t vertex_count, index_count;
  const float *positions, *normals, *uvs;
  const uint32_t *keys, *indices;
} xodr_surface_part;

// The arrays are valid until the next cell or section is asked for.
typedef struct {
  xodr_point origin;
  const xodr_surface_part *parts;
  const xodr_instance_group *groups;
  uint32_t part_count, group_count;
} xodr_surface_cell;

// A hole is a ring that is cut out of the latest area before it with the same key. Rings may have either winding.
typedef enum { XODR_PLAN_POINT, XODR_PLAN_LINE, XODR_PLAN_AREA, XODR_PLAN_HOLE } xodr_plan_kind;

// What something covers on the ground, in the map's coordinates. A ring's last point joins its first.
typedef struct {
  uint32_t key;
  xodr_plan_kind kind;
  const xodr_point *points;
  uint32_t point_count;
} xodr_plan;

// `tolerance` is the most that a mesh or an outline may differ from the exact surface. Returns NULL when out of memory.
xodr_surfaces *xodr_surfaces_create(const xodr_map *map, double tolerance);
void xodr_surfaces_free(xodr_surfaces *surfaces);

// Adds a cell to the job that the caller is about to do. All cells of the job share one limit on triangles, in full
// detail and in the given `layers`, so that xodr_surfaces_mesh can refuse too large a job near its start. Unless the
// caller `keeps_copies`, it writes each instance out, which counts for more. The latest call's two settings apply.
bool xodr_surfaces_expect(xodr_surfaces *surfaces, uint32_t cell, uint32_t layers, bool keeps_copies,
                          xodr_error *error);

// Meshes a cell, and makes the plans of its objects and crosswalks. `layers` has a bit for each xodr_layer. Fails with
// "limit-triangles" if the cell, or the whole job, is past that limit.
bool xodr_surfaces_mesh(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse, uint32_t layers, xodr_surface_cell *out,
                        xodr_error *error);

// Returns the number of sections of all roads together.
uint32_t xodr_total_section_count(const xodr_map *map);
// Makes the plans of one of those sections: an area for each stretch of a lane that has width, and its centre line.
// Each point counts as a triangle of the job.
bool xodr_surfaces_plan_lanes(xodr_surfaces *surfaces, uint32_t section, xodr_error *error);
// Counts the points of other lines in the same way. Fails with "limit-triangles" if the job is then past that limit.
bool xodr_surfaces_count_points(xodr_surfaces *surfaces, uint32_t count, xodr_error *error);
// Gives one of the plans of the last cell or section.
bool xodr_get_plan(const xodr_surfaces *surfaces, uint32_t index, xodr_plan *out);
