#include "terrain/grid.h"

#define EDGE_SLACK 1e-6 // cells, for rounding
#define DIAGONAL 1.4142135623730951
enum { BISECTIONS = 40 };

Grid grid_like(const Grid *shape, float value, xodr_error *error) {
  Grid grid = *shape;
  grid.heights = malloc(grid_size(shape) * sizeof *grid.heights);
  if (!grid.heights) fail_out_of_memory(error);
  for (size_t i = 0; grid.heights && i < grid_size(shape); i++) grid.heights[i] = value;
  return grid;
}

double grid_height(const Grid *grid, double x, double y) {
  double u = (x - grid->origin.x) / grid->cell, v = (y - grid->origin.y) / grid->cell;
  if (!(u >= -EDGE_SLACK && v >= -EDGE_SLACK && u <= grid->columns - 1 + EDGE_SLACK &&
        v <= grid->rows - 1 + EDGE_SLACK))
    return NAN;
  uint32_t column = cell_index(u, grid->columns), row = cell_index(v, grid->rows);
  const float *low = grid_node(grid, column, row), *high = low + grid->columns;
  return cell_height((const double[]){low[0], low[1], high[0], high[1]}, u - column, v - row);
}

static double clearance(const Grid *grid, Vec3 from, Vec3 direction, double distance) {
  Vec3 at = moved(from, direction, distance);
  return at.z - grid_height(grid, at.x, at.y);
}

// Narrows a range of distances to where the ray is between two limits, on one axis.
static void keep_between(double from, double direction, double low, double size, double range[2]) {
  if (direction == 0) return;
  double a = (low - from) / direction, b = (low + size - from) / direction;
  range[0] = greater(lesser(a, b), range[0]);
  range[1] = lesser(greater(a, b), range[1]);
}

double grid_ray(const Grid *grid, Vec3 from, Vec3 direction) {
  double range[2] = {0, 1e7};
  keep_between(from.x, direction.x, grid->origin.x, (grid->columns - 1) * grid->cell, range);
  keep_between(from.y, direction.y, grid->origin.y, (grid->rows - 1) * grid->cell, range);
  if (!(range[0] <= range[1]) || !(clearance(grid, from, direction, range[0]) >= 0)) return NAN;
  uint32_t steps = (uint32_t)((range[1] - range[0]) * norm2(direction.x, direction.y) / (grid->cell / 4)) + 1;
  for (uint32_t i = 1; i <= steps; i++) {
    double above = mix(range[0], range[1], (i - 1.0) / steps), below = mix(range[0], range[1], (double)i / steps);
    if (!(clearance(grid, from, direction, below) <= 0)) continue;
    for (int j = 0; j < BISECTIONS; j++) {
      double middle = (above + below) / 2;
      *(clearance(grid, from, direction, middle) > 0 ? &above : &below) = middle;
    }
    return above;
  }
  return NAN;
}

// Forwards and then back, each node looks at the four neighbours that came before it.
void grid_limit_slope(Grid *grid, double slope, Range parts) {
  static const int BEFORE[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
  const float rises[] = {(float)(slope * grid->cell), (float)(slope * grid->cell * DIAGONAL)};
  FOR_RANGE(part, parts) {
    int sign = part < grid->rows ? 1 : -1;
    uint32_t row = sign > 0 ? part : 2 * grid->rows - 1 - part;
    for (uint32_t column = sign > 0 ? 0 : grid->columns - 1; column < grid->columns; column += sign) {
      float *node = grid_node(grid, column, row);
      for (int i = 0; i < 4; i++) {
        uint32_t x = column + sign * BEFORE[i][0], y = row + sign * BEFORE[i][1];
        if (x < grid->columns && y < grid->rows) *node = (float)lesser(*grid_node(grid, x, y) + rises[i / 2], *node);
      }
    }
  }
}
