// A grid of heights. Each cell is two triangles, cut from its least corner to its greatest.
#pragma once

#include "base/array.h"
#include "geom/vector.h"

typedef struct {
  Vec2 origin; // the first node
  double cell;
  uint32_t columns, rows; // at least 2 each
  float *heights; // rows of rising y; owned
} Grid;

static inline size_t grid_size(const Grid *grid) { return (size_t)grid->columns * grid->rows; }
static inline float *grid_node(const Grid *grid, uint32_t column, uint32_t row) {
  return &grid->heights[(size_t)row * grid->columns + column];
}

// On a cell's triangles, at shares `u` and `v` of it. The corners are (0, 0), (1, 0), (0, 1) and (1, 1).
static inline double cell_height(const double corners[4], double u, double v) {
  return u > v ? corners[0] + u * (corners[1] - corners[0]) + v * (corners[3] - corners[1])
               : corners[0] + v * (corners[2] - corners[0]) + u * (corners[3] - corners[2]);
}

// The cell along an axis that holds a place, which is in cells, or else the nearest.
static inline uint32_t cell_index(double place, uint32_t nodes) {
  return (uint32_t)clamp(floor(place), 0, nodes - 2.0);
}

typedef struct {
  uint32_t west, east, south, north; // all included
} CellRange;

// The cells under a box. `corner` is the grid's first node, in the box's frame.
static inline CellRange cells_under(const Grid *grid, Vec2 corner, const Box *box) {
  return (CellRange){cell_index((box->min.x - corner.x) / grid->cell, grid->columns),
                     cell_index((box->max.x - corner.x) / grid->cell, grid->columns),
                     cell_index((box->min.y - corner.y) / grid->cell, grid->rows),
                     cell_index((box->max.y - corner.y) / grid->cell, grid->rows)};
}

// Another of the same shape, with every node set to `value`. Its heights are NULL after a failure.
Grid grid_like(const Grid *shape, float value, xodr_error *error);
// NaN outside.
double grid_height(const Grid *grid, double x, double y);
// The distance along a unit direction to the surface, or NaN.
double grid_ray(const Grid *grid, Vec3 from, Vec3 direction);
// Lowers each node until none is more than `slope` times its distance above another. The work has twice as many parts
// as the grid has rows. This does those of the range, and all must be done in order.
void grid_limit_slope(Grid *grid, double slope, Range parts);

// A step of a long job handles about this many nodes, which takes a millisecond or two.
enum { NODES_PER_STEP = 16384 };

// Returns the next items of a loop that runs in steps, and moves the cursor past them.
static inline Range next_slice(uint32_t *cursor, size_t total, uint32_t most) {
  Range slice = {*cursor, total - *cursor < most ? (uint32_t)(total - *cursor) : most};
  *cursor += slice.count;
  return slice;
}

// From 0 to about 1, with hills some `spacing` metres apart.
double hills_at(uint32_t seed, double spacing, double x, double y);
