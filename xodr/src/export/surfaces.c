// Hands plain meshes and plans to the exporters.
#include "export/cost.h"
#include "export/plain.h"
#include "mesh/parts.h"
#include "mesh/results.h"

// Counting a whole job means meshing it once more. So it is done only when this share of the limit has been spent.
#define UNCOUNTED_SHARE 0.0625

// The job is all that the caller has said it will mesh. Its costs are in triangles, as export_cost counts them.
typedef struct {
  ARRAY(uint32_t) cells;
  uint32_t layers;
  bool keeps_copies;
  bool is_counted; // All its cells have been counted, and are within the limit.
  double spent; // This is the cost of the cells that have been meshed so far, at any level of detail.
  double lane_points;
} Job;

struct xodr_surfaces {
  Plain plain;
  double tolerance;
  Job job;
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
  free(surfaces->job.cells.items);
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

bool xodr_surfaces_expect(xodr_surfaces *surfaces, uint32_t cell, uint32_t layers, bool keeps_copies,
                          xodr_error *error) {
  Mesher *mesher = surfaces->plain.mesher;
  Job *job = &surfaces->job;
  xodr_mesher_restart(mesher, surfaces->tolerance, 0);
  if (require(&mesher->error, cell < mesher->map->cells.count, "There is no such cell."))
    PUSH(&mesher->error, job->cells, cell);
  job->layers = layers;
  job->keeps_copies = keeps_copies;
  job->is_counted = false;
  if (error) *error = mesher->error;
  return !failed(&mesher->error);
}

static bool is_within_limit(Mesher *mesher, double cost) {
  if (cost > mesher->map->limits.triangles) {
    fail(&mesher->error, "limit-triangles", 0,
         "With its dashes and repeated objects, the map counts as more than %.0f triangles, which is the limit "
         "\"triangles\".",
         mesher->map->limits.triangles);
  }
  return !failed(&mesher->error);
}

static bool build_cell(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse) {
  Mesher *mesher = surfaces->plain.mesher;
  xodr_mesher_restart(mesher, surfaces->tolerance, 0);
  mesher->keeps_plans = true;
  return mesher_build_cell(mesher, cell, is_coarse);
}

// Meshes each cell of the job, only to add up its cost. Returns false if the sum is past the limit.
static bool count_job(xodr_surfaces *surfaces) {
  Mesher *mesher = surfaces->plain.mesher;
  Job *job = &surfaces->job;
  double cost = 0;
  for (uint32_t i = 0; i < job->cells.count; i++) {
    if (!build_cell(surfaces, job->cells.items[i], false)) return false;
    cost += export_cost(mesher, job->layers, job->keeps_copies);
    if (!is_within_limit(mesher, cost)) return false;
  }
  job->is_counted = true;
  return true;
}

// Leaves the cell in the mesher, unless it or the job costs too much.
static bool build_within_limit(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse, uint32_t layers) {
  Mesher *mesher = surfaces->plain.mesher;
  Job *job = &surfaces->job;
  if (!build_cell(surfaces, cell, is_coarse)) return false;
  double cost = export_cost(mesher, layers | job->layers, job->keeps_copies);
  if (!is_within_limit(mesher, cost)) return false;
  job->spent += cost;
  if (job->is_counted || job->spent <= UNCOUNTED_SHARE * mesher->map->limits.triangles) return true;
  return count_job(surfaces) && build_cell(surfaces, cell, is_coarse);
}

bool xodr_surfaces_mesh(xodr_surfaces *surfaces, uint32_t cell, bool is_coarse, uint32_t layers, xodr_surface_cell *out,
                        xodr_error *error) {
  Mesher *mesher = surfaces->plain.mesher;
  bool is_built = build_within_limit(surfaces, cell, is_coarse, layers) && plain_build(&surfaces->plain, layers);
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
  if (require(&mesher->error, section < mesher->map->sections.count, "There is no such section.") &&
      plan_lanes(mesher, section)) {
    surfaces->job.lane_points += mesher->plan_points.count;
    count_triangles(mesher, surfaces->job.lane_points);
  }
  if (error) *error = mesher->error;
  return !failed(&mesher->error);
}

bool xodr_surfaces_count_points(xodr_surfaces *surfaces, uint32_t count, xodr_error *error) {
  Mesher *mesher = surfaces->plain.mesher;
  xodr_mesher_restart(mesher, surfaces->tolerance, 0);
  surfaces->job.lane_points += count;
  count_triangles(mesher, surfaces->job.lane_points);
  if (error) *error = mesher->error;
  return !failed(&mesher->error);
}

bool xodr_get_plan(const xodr_surfaces *surfaces, uint32_t index, xodr_plan *out) {
  const Mesher *mesher = surfaces->plain.mesher;
  if (index >= mesher->plans.count) return false;
  const Plan *plan = &mesher->plans.items[index];
  bool is_point = plan->points.count <= 1 && plan->kind != XODR_PLAN_HOLE;
  *out = (xodr_plan){plan->key, is_point ? XODR_PLAN_POINT : plan->kind, FIRST_OF(mesher->plan_points, plan->points),
                     plan->points.count};
  return true;
}
