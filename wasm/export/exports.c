// The exports of export.wasm, which web/export/surfaces.ts declares.
#include "../json.h"
#include "export/plain.h"

_Static_assert(sizeof(Plan) == 24 && sizeof(Instance) == 56 && LAYER_COUNT == 6, "web/export/surfaces.ts");

static Plain plain;

// Each call has the whole triangle limit to itself, since its caller need not keep the results.
static bool start(double tolerance) {
  if (!plain.mesher) plain.mesher = xodr_mesher_create(current_map, tolerance);
  last_error = (xodr_error){0};
  if (!plain.mesher) {
    fail_out_of_memory(&last_error);
    return false;
  }
  plain.mesher->error = last_error;
  plain.mesher->tolerance = tolerance;
  plain.mesher->triangles = plain.mesher->stations.work = 0;
  return true;
}

// Lists the origin, each shape's instances, then five arrays for each layer and material. NULL on failure.
EXPORT(plainCell) const Block *plain_cell(uint32_t cell, double tolerance, bool is_coarse, uint32_t layers) {
  static Block blocks[1 + SHAPE_COUNT + 5 * LAYER_COUNT * MATERIAL_COUNT + 1];
  if (!start(tolerance)) return NULL;
  plain_build(&plain, cell, is_coarse, layers);
  last_error = plain.mesher->error;
  if (failed(&last_error)) return NULL;
  Block *next = blocks;
  *next++ = (Block){&plain.mesher->origin, sizeof(Vec3)};
  for (int shape = 0; shape < SHAPE_COUNT; shape++) *next++ = BLOCK_OF(plain.mesher->instances[shape]);
  for (int i = 0; i < LAYER_COUNT * MATERIAL_COUNT; i++) {
    const PlainMesh *mesh = &plain.meshes[i / MATERIAL_COUNT][i % MATERIAL_COUNT];
    *next++ = BLOCK_OF(mesh->positions);
    *next++ = BLOCK_OF(mesh->normals);
    *next++ = BLOCK_OF(mesh->uvs);
    *next++ = BLOCK_OF(mesh->keys);
    *next++ = BLOCK_OF(mesh->indices);
  }
  *next = LAST_BLOCK;
  return blocks;
}

EXPORT(sectionCount) uint32_t section_count(void) { return current_map->sections.count; }

EXPORT(planSection) bool plan_section(uint32_t section, double tolerance) {
  if (!start(tolerance)) return false;
  plan_lanes(plain.mesher, section);
  last_error = plain.mesher->error;
  return !failed(&last_error);
}

// Lists the plans of the last cell or section, and their points.
EXPORT(planBlocks) const Block *plan_blocks(void) {
  static Block blocks[] = {{0}, {0}, {NULL, -1}};
  blocks[0] = BLOCK_OF(plain.mesher->plans);
  blocks[1] = BLOCK_OF(plain.mesher->plan_points);
  return blocks;
}

// For each key: the road's index, the section, the lane's id and its type.
EXPORT(describeLanes) const char *describe_lanes(const uint32_t *keys, uint32_t count) {
  json_begin();
  json("[");
  for (uint32_t i = 0; i < count; i++) {
    const Lane *lane = map_lane(current_map, keys[i]);
    const Section *section = lane_section(current_map, lane);
    json("[%u,%u,%i,%t],", section->road, lane->section - section_road(current_map, section)->sections.first, lane->id,
         lane->type);
  }
  json("]");
  return json_end();
}
