#include "terrain/grid.h"

#define EDGE_SLACK 1e-6 // cells, for rounding
#define DIAGONAL 1.4142135623730951
enum { SMOOTHING_SWEEPS = 12, BISECTIONS = 40 };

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

// Each node is the mean of those that are known among four.
static Grid halved(const Grid *grid, xodr_error *error) {
  Grid half = grid_like(&(Grid){.cell = 1, .columns = grid->columns / 2 + 1, .rows = grid->rows / 2 + 1}, NAN, error);
  for (size_t i = 0; half.heights && i < grid_size(&half); i++) {
    double sum = 0, known = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
      uint32_t column = 2 * (i % half.columns) + corner % 2, row = 2 * (i / half.columns) + corner / 2;
      if (column >= grid->columns || row >= grid->rows || isnan(*grid_node(grid, column, row))) continue;
      sum += *grid_node(grid, column, row);
      known++;
    }
    if (known > 0) half.heights[i] = (float)(sum / known);
  }
  return half;
}

static void smooth(Grid *grid, const uint32_t *nodes, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t column = nodes[i] % grid->columns, row = nodes[i] / grid->columns;
    float left = *grid_node(grid, column - (column > 0), row),
          right = *grid_node(grid, column + (column + 1 < grid->columns), row);
    float below = *grid_node(grid, column, row - (row > 0)),
          above = *grid_node(grid, column, row + (row + 1 < grid->rows));
    grid->heights[nodes[i]] = (left + right + below + above) / 4;
  }
}

// From coarse to fine, since smoothing alone would take as many sweeps as a gap has cells, squared.
void grid_fill(Grid *grid, xodr_error *error) {
  ARRAY(uint32_t) missing = {0};
  double known = 0;
  for (uint32_t i = 0; i < grid_size(grid) && !failed(error); i++) {
    if (isnan(grid->heights[i])) PUSH(error, missing, i);
    else known = grid->heights[i];
  }
  bool is_smallest = grid->columns <= 2 && grid->rows <= 2;
  Grid half = missing.count && !is_smallest ? halved(grid, error) : (Grid){0};
  if (half.heights) grid_fill(&half, error);
  for (uint32_t i = 0; i < missing.count && !failed(error); i++) {
    uint32_t column = missing.items[i] % grid->columns, row = missing.items[i] / grid->columns;
    grid->heights[missing.items[i]] =
        (float)(half.heights ? grid_height(&half, greater(column / 2.0 - 0.25, 0), greater(row / 2.0 - 0.25, 0))
                             : known);
  }
  for (int sweep = 0; sweep < SMOOTHING_SWEEPS && !failed(error); sweep++) smooth(grid, missing.items, missing.count);
  free(half.heights);
  free(missing.items);
}

// Forwards and then back, each node looks at the four neighbours that came before it.
void grid_limit_slope(Grid *grid, double slope) {
  static const int BEFORE[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
  const float rises[] = {(float)(slope * grid->cell), (float)(slope * grid->cell * DIAGONAL)};
  for (int sign = 1; sign >= -1; sign -= 2) {
    for (uint32_t row = sign > 0 ? 0 : grid->rows - 1; row < grid->rows; row += sign) {
      for (uint32_t column = sign > 0 ? 0 : grid->columns - 1; column < grid->columns; column += sign) {
        float *node = grid_node(grid, column, row);
        for (int i = 0; i < 4; i++) {
          uint32_t x = column + sign * BEFORE[i][0], y = row + sign * BEFORE[i][1];
          if (x < grid->columns && y < grid->rows) *node = (float)lesser(*grid_node(grid, x, y) + rises[i / 2], *node);
        }
      }
    }
  }
}
