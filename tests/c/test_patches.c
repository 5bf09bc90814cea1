#include "check.h"
#include "terrain/clip.h"
#include "terrain/patches.h"

enum { MAX_SIDE = 2 * PATCH_CELLS + 1, MAX_EDGES = 6 * MAX_SIDE * MAX_SIDE };

static Vec3 corner_of(const Patches *patches, uint32_t index) {
  const float *at = &patches->positions.items[(size_t)3 * patches->indices.items[index]];
  return (Vec3){at[0], at[1], at[2]};
}

static uint32_t node_of(Vec3 point) { return (uint32_t)point.y * MAX_SIDE + (uint32_t)point.x; }

static bool is_on_rim(const Grid *grid, Vec3 a, Vec3 b) {
  return (a.x == b.x && (a.x == 0 || a.x == grid->columns - 1)) || (a.y == b.y && (a.y == 0 || a.y == grid->rows - 1));
}

// Every inner edge is used once in each direction, no triangle is folded over, and together they cover the grid.
static bool is_watertight(const Patches *patches, const Grid *grid) {
  static int8_t balances[MAX_SIDE * MAX_SIDE][MAX_SIDE * MAX_SIDE];
  static int8_t *touched[MAX_EDGES];
  uint32_t count = 0;
  double area = 0;
  bool is_sound = true;
  FOR_RANGE(i, SINCE(patches->indices, 0)) {
    Vec3 a = corner_of(patches, i), b = corner_of(patches, i / 3 * 3 + (i + 1) % 3),
         c = corner_of(patches, i / 3 * 3 + (i + 2) % 3);
    area += side_of(a, b, c) / 6;
    is_sound &= side_of(a, b, c) >= 0 && a.z == grid_height(grid, a.x, a.y);
    if (is_on_rim(grid, a, b)) continue;
    bool is_forwards = node_of(a) < node_of(b);
    touched[count] = &balances[node_of(is_forwards ? a : b)][node_of(is_forwards ? b : a)];
    *touched[count++] += is_forwards ? 1 : -1;
  }
  for (uint32_t i = 0; i < count; i++) {
    is_sound &= !*touched[i];
    *touched[i] = 0;
  }
  return is_sound && fabs(area - (grid->columns - 1.0) * (grid->rows - 1)) < 1e-6;
}

// The most that any triangle is above the finest ones, at some points of it.
static double worst_rise(const Patches *patches, const Grid *grid) {
  double worst = 0;
  for (uint32_t i = 0; i < patches->indices.count; i += 3) {
    Vec3 at = between(corner_of(patches, i),
                      between(corner_of(patches, i + 1), corner_of(patches, i + 2), random_between(0, 1)),
                      random_between(0, 1));
    worst = greater(at.z - grid_height(grid, at.x, at.y), worst);
  }
  return worst;
}

static void every_pairing(uint32_t columns, uint32_t rows) {
  xodr_error error = {0};
  Grid grid = grid_like(&(Grid){.cell = 1, .columns = columns, .rows = rows}, 0, &error);
  for (uint32_t row = 0; row < rows; row++) {
    for (uint32_t column = 0; column < columns; column++)
      *grid_node(&grid, column, row) = (float)(rint(1024 * 20 * hills_at(3, 40, column, row)) / 1024);
  }
  Patches patches = {0};
  patches_measure(&patches, &grid, &error);
  CHECK(patches.levels.count == 4);
  for (int pairing = 0; pairing < PATCH_LEVELS * PATCH_LEVELS * PATCH_LEVELS * PATCH_LEVELS; pairing++) {
    double allowed = 1e-6;
    for (int i = 0, rest = pairing; i < 4; i++, rest /= PATCH_LEVELS) {
      patches.levels.items[i] = rest % PATCH_LEVELS;
      allowed = greater(patches.patches.items[i].errors[rest % PATCH_LEVELS], allowed);
    }
    patches_mesh(&patches, &grid, &error);
    CHECK(is_watertight(&patches, &grid));
    CHECK(worst_rise(&patches, &grid) <= 2 * allowed); // the shader sinks the ground by that much
  }
  // From further away it has fewer triangles, and behind a plane none.
  PatchView view = {.eye = {0, 0, 50}, .error_per_metre = 0.002};
  double near = patches_choose(&patches, &grid, &view);
  view.eye.z = 5000;
  CHECK(patches_choose(&patches, &grid, &view) < near / 20);
  view.planes[0].offset = -1;
  CHECK(patches_choose(&patches, &grid, &view) == 0);
  patches_free(&patches);
  free(grid.heights);
}

int main(void) {
  every_pairing(MAX_SIDE, MAX_SIDE);
  every_pairing(PATCH_CELLS + 2, PATCH_CELLS + 22);
  every_pairing(PATCH_CELLS + 18, PATCH_CELLS + 6);
  return check_summary();
}
