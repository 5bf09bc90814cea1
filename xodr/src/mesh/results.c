#include "mesh/results.h"

#include "mesh/parts.h"
#include "mesh/tiling.h"

uint32_t group_instances(Mesher *mesher) {
  uint32_t count = 0;
  for (int shape = 0; shape < SHAPE_COUNT; shape++) {
    if (mesher->instances[shape].count)
      mesher->groups[count++] =
          (xodr_instance_group){shape, mesher->instances[shape].items, mesher->instances[shape].count};
  }
  return count;
}

static void describe_mesh(const Mesh *mesh, xodr_tile_mesh *out) {
  out->vertex_count = mesh->positions.count;
  out->index_count = mesh->indices.count;
  out->positions = (const float *)mesh->positions.items;
  out->normals = (const int8_t *)mesh->normals.items;
  out->keys = mesh->keys.items;
  out->coords = (const float *)mesh->coords.items;
  out->dashes = (const float *)mesh->dashes.items;
  out->indices = mesh->indices.items;
}

static bool describe_tile(Mesher *mesher, xodr_tile *out, xodr_error *error) {
  if (error) *error = mesher->error;
  if (failed(&mesher->error)) return false;
  *out = (xodr_tile){.origin = mesher->origin, .groups = mesher->groups, .group_count = group_instances(mesher)};
  describe_mesh(&mesher->meshes[MESH_LANES], &out->lanes);
  describe_mesh(&mesher->meshes[MESH_GROUND], &out->ground);
  describe_mesh(&mesher->meshes[MESH_MARKS], &out->marks);
  describe_mesh(&mesher->meshes[MESH_OBJECTS], &out->objects);
  return true;
}

bool xodr_mesh_tile(xodr_mesher *mesher, uint32_t tile, xodr_tile *out, xodr_error *error) {
  mesher_build(mesher, tile, false);
  return describe_tile(mesher, out, error);
}

bool xodr_mesh_cell(xodr_mesher *mesher, uint32_t cell, xodr_tile *out, xodr_error *error) {
  mesher_build_cell(mesher, cell, true);
  return describe_tile(mesher, out, error);
}

bool xodr_mesh_lanes(xodr_mesher *mesher, uint32_t tile, xodr_lane_mesh *out, xodr_error *error) {
  bool is_built = mesher_build(mesher, tile, true);
  if (error) *error = mesher->error;
  if (!is_built) return false;
  const Mesh *mesh = &mesher->meshes[MESH_LANES];
  *out = (xodr_lane_mesh){
      .origin = mesher->origin,
      .vertex_count = mesh->positions.count,
      .index_count = mesh->indices.count,
      .positions = (const float *)mesh->positions.items,
      .normals = (const int8_t *)mesh->normals.items,
      .coords = (const float *)mesh->coords.items,
      .keys = mesh->keys.items,
      .indices = mesh->indices.items,
  };
  return true;
}

bool xodr_get_cell(const xodr_map *map, uint32_t index, xodr_cell *out) {
  if (index >= map->cells.count) return false;
  const Cell *cell = &map->cells.items[index];
  *out = (xodr_cell){cell->box, cell->pixel, cell_has_ribbons(cell), cell->children.first, cell->children.count};
  return true;
}

bool xodr_get_face(const xodr_map *map, uint32_t index, xodr_face *out) {
  if (index >= map->faces.count) return false;
  const Face *face = &map->faces.items[index];
  *out = (xodr_face){face->kind,    map_text(map, face->label), face->is_crossed_out,
                     face->meaning, map_text(map, face->code),  face->arrows,
                     face->number,  map_text(map, face->unit),  face->aspect};
  return true;
}
