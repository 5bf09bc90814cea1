// Hands plain meshes and plans to the exporters.
#include "export/plain.h"
#include "mesh/results.h"

struct xodr_surfaces {
  Plain plain;
  double tolerance;
  xodr_surface_part parts[LAYER_COUNT * MATERIAL_COUNT];
};

xodr_surfaces *xodr_surfaces_create(const xodr_map *map, double tolerance) {
  xodr_surfaces *surfaces = calloc(1, sizeof *surfaces);
  if (!surfaces) return NULL;
  surfaces->tolerance = tolerance;
  surfaces->plain.mesher = xodr_mesher_create(map, tolerance);
  if (surfaces->plain.mesher) return surfaces;
  free(surfaces);
  return NULL;
}

void xodr_surfaces_free(xodr_surfaces *surfaces) {
  if (!surfaces) return;
  plain_free(&surfaces->plain);
  xodr_mesher_free(surfaces->plain.mesher);
  free(surfaces);
}

// Fills `parts` with one for each layer and material that has triangles, and returns their number.
static uint32_t describe_parts(xodr_surfaces *surfaces) {
  uint32_t count = 0;
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    for (int material = 0; material < MATERIAL_COUNT; material++) {
      const PlainMesh *mesh = &surfaces->plain.meshes[layer][material];
      if (!mesh->indices.count) continue;
      surfaces->parts[count++] = (xodr_surface_part){
          .layer = layer,
          .material = material,
          .vertex_count = mesh->positions.count,
          .index_count = mesh->indices.count,
          .positions = (const float *)mesh->positions.items,
          .normals = (const float *)mesh->normals.items,
          .uvs = (const float *)mesh->uvs.items,
          .keys = mesh->keys.items,
          .indices = mesh->indices.items,
      };
    }
  }
  return count;
}

bool xodr_surfaces_mesh(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse, uint32_t layers, xodr_surface_cell *out,
                        xodr_error *error) {
  Mesher *mesher = surfaces->plain.mesher;
  xodr_mesher_restart(mesher, surfaces->tolerance, 0);
  bool is_built = plain_build(&surfaces->plain, cell, is_coarse, layers);
  if (error) *error = mesher->error;
  if (is_built)
    *out = (xodr_surface_cell){mesher->origin, surfaces->parts, mesher->groups, describe_parts(surfaces),
                               group_instances(mesher)};
  return is_built;
}

uint32_t xodr_total_section_count(const xodr_map *map) { return map->sections.count; }

bool xodr_surfaces_plan_lanes(xodr_surfaces *surfaces, uint32_t section, xodr_error *error) {
  Mesher *mesher = surfaces->plain.mesher;
  xodr_mesher_restart(mesher, surfaces->tolerance, 0);
  if (require(&mesher->error, section < mesher->map->sections.count, "There is no such section."))
    plan_lanes(mesher, section);
  if (error) *error = mesher->error;
  return !failed(&mesher->error);
}

bool xodr_get_plan(const xodr_surfaces *surfaces, uint32_t index, xodr_plan *out) {
  const Mesher *mesher = surfaces->plain.mesher;
  if (index >= mesher->plans.count) return false;
  const Plan *plan = &mesher->plans.items[index];
  *out = (xodr_plan){plan->key, plan->points.count > 1 ? plan->kind : XODR_PLAN_POINT,
                     FIRST_OF(mesher->plan_points, plan->points), plan->points.count};
  return true;
}
