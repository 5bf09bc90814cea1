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

typedef enum { XODR_PLAN_POINT, XODR_PLAN_LINE, XODR_PLAN_AREA } xodr_plan_kind;

// What something covers on the ground, in the map's coordinates. An area's last point joins its first.
typedef struct {
  uint32_t key;
  xodr_plan_kind kind;
  const xodr_point *points;
  uint32_t point_count;
} xodr_plan;

// `tolerance` is the most that a mesh or an outline may differ from the exact surface. Returns NULL when out of memory.
xodr_surfaces *xodr_surfaces_create(const xodr_map *map, double tolerance);
void xodr_surfaces_free(xodr_surfaces *surfaces);

// Meshes a cell, and makes the plans of its objects and crosswalks. `layers` has a bit for each xodr_layer. Each call
// has the whole limit on triangles to itself, since its caller need not keep the results.
bool xodr_surfaces_mesh(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse, uint32_t layers, xodr_surface_cell *out,
                        xodr_error *error);

// Returns the number of sections of all roads together.
uint32_t xodr_total_section_count(const xodr_map *map);
// Makes the plans of one of those sections: an area for each stretch of a lane that has width, and its centre line.
bool xodr_surfaces_plan_lanes(xodr_surfaces *surfaces, uint32_t section, xodr_error *error);
// Gives one of the plans of the last cell or section.
bool xodr_get_plan(const xodr_surfaces *surfaces, uint32_t index, xodr_plan *out);
