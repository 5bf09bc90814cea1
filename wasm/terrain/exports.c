// The exports of terrain.wasm. One instance holds one grid. web/terrain/module.ts declares them.
#include "../boundary.h"
#include "terrain/ground.h"
#include "terrain/patches.h"
#include "terrain/sketch.h"

static Grid grid, landscape;
static Patches patches;
static Sketch sketch;

_Static_assert(sizeof(Span) == 96 && sizeof(Profile) == 88 && sizeof(Problem) == 48 && sizeof(PatchView) == 232,
               "web/terrain");

static bool has_succeeded(void) { return !failed(&last_error); }

// Gives its heights to fill, or NULL. A grid from before becomes the landscape for buildGround.
EXPORT(createGrid) float *create_grid(double x, double y, double cell, uint32_t columns, uint32_t rows) {
  last_error = (xodr_error){0};
  landscape = grid;
  grid = grid_like(&(Grid){{x, y}, cell, columns, rows}, 0, &last_error);
  return grid.heights;
}

EXPORT(fillGrid) bool fill_grid(void) {
  grid_fill(&grid, &last_error);
  return has_succeeded();
}

EXPORT(raiseHills) void raise_hills(uint32_t seed, double spacing, double relief) {
  for (uint32_t row = 0; row < grid.rows; row++) {
    for (uint32_t column = 0; column < grid.columns; column++)
      *grid_node(&grid, column, row) = (float)(relief * hills_at(seed, spacing, grid.origin.x + column * grid.cell,
                                                                 grid.origin.y + row * grid.cell));
  }
}

EXPORT(buildGround) bool build_ground(uint32_t seed, double relief) {
  ground_build(&grid, current_map, (GroundOptions){landscape.heights ? &landscape : NULL, seed, relief}, &last_error);
  return has_succeeded();
}

EXPORT(heightAt) double height_at(double x, double y) { return grid_height(&grid, x, y); }

EXPORT(rayDistance) double ray_distance(double x, double y, double z, double dx, double dy, double dz) {
  return grid_ray(&grid, (Vec3){x, y, z}, (Vec3){dx, dy, dz});
}

// Writes x and y of each node's normal, from 1 to 255, for a texture.
EXPORT(writeNormals) void write_normals(uint8_t *out) {
  for (uint32_t row = 0; row < grid.rows; row++) {
    for (uint32_t column = 0; column < grid.columns; column++) {
      uint32_t west = column - (column > 0), east = column + (column + 1 < grid.columns), south = row - (row > 0),
               north = row + (row + 1 < grid.rows);
      Vec3 normal = unit((Vec3){
          (*grid_node(&grid, west, row) - *grid_node(&grid, east, row)) / (double)(east - west),
          (*grid_node(&grid, column, south) - *grid_node(&grid, column, north)) / (double)(north - south), grid.cell});
      *out++ = (uint8_t)rint(128 + 127 * normal.x);
      *out++ = (uint8_t)rint(128 + 127 * normal.y);
    }
  }
}

// Gives about the number of triangles, or -1.
EXPORT(choosePatches) double choose_patches(const PatchView *view) {
  if (!patches.levels.count) patches_measure(&patches, &grid, &last_error);
  return has_succeeded() ? patches_choose(&patches, &grid, view) : -1;
}

EXPORT(meshPatches) bool mesh_patches(void) {
  patches_mesh(&patches, &grid, &last_error);
  return has_succeeded();
}

// The levels, the positions and the indices.
EXPORT(patchBlocks) const Block *patch_blocks(void) {
  static Block blocks[] = {{0}, {0}, {0}, {NULL, -1}};
  blocks[0] = BLOCK_OF(patches.levels);
  blocks[1] = BLOCK_OF(patches.positions);
  blocks[2] = BLOCK_OF(patches.indices);
  return blocks;
}

EXPORT(beginSketch) void begin_sketch(double width, double lift, double tile_length, double max_grade) {
  sketch_free(&sketch);
  sketch = (Sketch){&grid, {width, lift, tile_length, max_grade}};
}

// For each road, `numbers` holds its number, the count of its points, and their x and y.
EXPORT(addChain) void add_chain(const double *numbers, uint32_t count, bool is_closed) {
  ARRAY(SketchedRoad) roads = {0};
  for (uint32_t i = 0; i < count; i++, numbers += 2 + 2 * (size_t)numbers[1])
    PUSH(&sketch.error, roads, (SketchedRoad){(const Vec2 *)(numbers + 2), (uint32_t)numbers[1], (uint32_t)numbers[0]});
  if (!failed(&sketch.error)) sketch_chain(&sketch, roads.items, count, is_closed);
  free(roads.items);
}

EXPORT(sketchFault) const Vec3 *sketch_fault(void) { return &sketch.fault; }

// Lists the origin with the worst and the mean error, the spans, profiles and problems, and the mesh. NULL on failure.
EXPORT(finishSketch) const Block *finish_sketch(void) {
  static double summary[5];
  static Block blocks[8];
  sketch_drape(&sketch);
  last_error = sketch.error;
  const double values[] = {sketch.origin.x, sketch.origin.y, sketch.origin.z, sketch.worst_error,
                           sqrt(sketch.squared_errors / greater(sketch.error_count, 1))};
  const Block list[] = {
      {summary, sizeof summary},  BLOCK_OF(sketch.spans), BLOCK_OF(sketch.profiles), BLOCK_OF(sketch.problems),
      BLOCK_OF(sketch.positions), BLOCK_OF(sketch.uvs),   BLOCK_OF(sketch.indices),  LAST_BLOCK};
  for (size_t i = 0; i < LENGTH_OF(values); i++) summary[i] = values[i];
  for (size_t i = 0; i < LENGTH_OF(list); i++) blocks[i] = list[i];
  return has_succeeded() ? blocks : NULL;
}
