#include "terrain/patches.h"

static uint32_t at_most(uint32_t value, uint32_t most) { return value < most ? value : most; }

// The last patches of a grid may be cut short, and so may their last cells.
static double error_of_cell(const Grid *grid, uint32_t column, uint32_t row, uint32_t step) {
  uint32_t right = at_most(column + step, grid->columns - 1), top = at_most(row + step, grid->rows - 1);
  const double corners[] = {*grid_node(grid, column, row), *grid_node(grid, right, row), *grid_node(grid, column, top),
                            *grid_node(grid, right, top)};
  double worst = 0, across = 1.0 / (right - column), along = 1.0 / (top - row);
  for (uint32_t y = row; y <= top; y++) {
    for (uint32_t x = column; x <= right; x++)
      worst =
          greater(fabs(cell_height(corners, (x - column) * across, (y - row) * along) - *grid_node(grid, x, y)), worst);
  }
  return worst;
}

static Patch measure(const Grid *grid, uint32_t first_column, uint32_t first_row) {
  uint32_t right = at_most(first_column + PATCH_CELLS, grid->columns - 1),
           top = at_most(first_row + PATCH_CELLS, grid->rows - 1);
  Patch patch = {INFINITY, -INFINITY};
  for (uint32_t row = first_row; row <= top; row++) {
    for (uint32_t column = first_column; column <= right; column++) {
      patch.low = (float)lesser(*grid_node(grid, column, row), patch.low);
      patch.high = (float)greater(*grid_node(grid, column, row), patch.high);
    }
  }
  for (uint32_t level = 1; level < PATCH_LEVELS; level++) {
    double worst = patch.errors[level - 1];
    for (uint32_t row = first_row; row < top; row += 1U << level) {
      for (uint32_t column = first_column; column < right; column += 1U << level)
        worst = greater(error_of_cell(grid, column, row, 1U << level), worst);
    }
    patch.errors[level] = (float)worst;
  }
  return patch;
}

void patches_start(Patches *patches, const Grid *grid, xodr_error *error) {
  patches->columns = (grid->columns - 2) / PATCH_CELLS + 1;
  patches->rows = (grid->rows - 2) / PATCH_CELLS + 1;
  patches->patches.count = patches->levels.count = 0;
  uint32_t count = patches->columns * patches->rows;
  if (!RESERVE(error, patches->patches, count) || !RESERVE(error, patches->levels, count)) patches->rows = 0;
}

bool patches_measure_some(Patches *patches, const Grid *grid) {
  uint32_t count = patches->columns * patches->rows;
  Range slice = next_slice(&patches->patches.count, count, NODES_PER_STEP / (PATCH_CELLS * PATCH_CELLS));
  FOR_RANGE(i, slice) {
    patches->patches.items[i] = measure(grid, i % patches->columns * PATCH_CELLS, i / patches->columns * PATCH_CELLS);
    patches->levels.items[patches->levels.count++] = 0;
  }
  return patches->patches.count < count;
}

void patches_measure(Patches *patches, const Grid *grid, xodr_error *error) {
  patches_start(patches, grid, error);
  while (patches_measure_some(patches, grid)) continue;
}

static bool is_in_view(const PatchView *view, const Box *box) {
  for (int i = 0; i < 6; i++) {
    Vec3 normal = view->planes[i].normal;
    Vec3 foremost = {normal.x > 0 ? box->max.x : box->min.x, normal.y > 0 ? box->max.y : box->min.y,
                     normal.z > 0 ? box->max.z : box->min.z};
    if (dot(normal, foremost) + view->planes[i].offset < 0) return false;
  }
  return true;
}

double patches_choose(Patches *patches, const Grid *grid, const PatchView *view) {
  double size = PATCH_CELLS * grid->cell, triangles = 0;
  FOR_RANGE(i, SINCE(patches->patches, 0)) {
    const Patch *patch = &patches->patches.items[i];
    uint32_t column = i % patches->columns, row = i / patches->columns;
    Box box = {{column * size, row * size, patch->low}, {(column + 1) * size, (row + 1) * size, patch->high}};
    Vec3 nearest = {clamp(view->eye.x, box.min.x, box.max.x), clamp(view->eye.y, box.min.y, box.max.y),
                    clamp(view->eye.z, box.min.z, box.max.z)};
    double allowed = view->error + view->error_per_metre * xodr_distance(view->eye, nearest);
    uint8_t level = 0;
    while (level + 1 < PATCH_LEVELS && patch->errors[level + 1] <= allowed) level++;
    box = box_grown(&box, 4 * allowed); // it may be drawn lower than it is
    // Those out of view all get one level, so that their distance changes no mesh.
    patches->levels.items[i] = is_in_view(view, &box) ? level : PATCH_HIDDEN;
    if (patches->levels.items[i] != PATCH_HIDDEN) triangles += 2 * PATCH_CELLS * PATCH_CELLS >> 2 * level;
  }
  return triangles;
}

// In cells. A neighbour that is not drawn asks for nothing.
static uint32_t step_of(const Patches *patches, uint32_t column, uint32_t row) {
  if (column >= patches->columns || row >= patches->rows) return 1;
  return 1U << (patches->levels.items[row * patches->columns + column] & ~PATCH_HIDDEN);
}

// The nearest multiple of `step`. A tie goes towards the nearer corner, which keeps the triangles there from folding.
static uint32_t snapped(uint32_t place, uint32_t step) {
  return (place + (step - (place <= PATCH_CELLS / 2)) / 2) / step * step;
}

typedef struct {
  uint32_t first_vertex, step;
  uint32_t last_column, last_row; // of the grid, from the patch's corner
  uint32_t south, north, west, east; // the neighbours' steps
} Stitching;

static uint32_t vertex_at(const Stitching *patch, uint32_t column, uint32_t row) {
  uint32_t across = row == 0 ? patch->south : row == PATCH_CELLS ? patch->north : 1;
  uint32_t along = column == 0 ? patch->west : column == PATCH_CELLS ? patch->east : 1;
  // All nodes past the grid's end are one.
  uint32_t x = at_most(snapped(column, across), patch->last_column), y = at_most(snapped(row, along), patch->last_row);
  return patch->first_vertex + (y + patch->step - 1) / patch->step * (PATCH_CELLS / patch->step + 1) +
         (x + patch->step - 1) / patch->step;
}

static void add_triangle(Patches *patches, uint32_t a, uint32_t b, uint32_t c) {
  const uint32_t corners[] = {a, b, c};
  for (int i = 0; i < 3 && a != b && b != c && c != a; i++)
    patches->indices.items[patches->indices.count++] = corners[i];
}

static void mesh_patch(Patches *patches, const Grid *grid, uint32_t x, uint32_t y, xodr_error *error) {
  uint32_t step = step_of(patches, x, y), side = PATCH_CELLS / step + 1;
  if (!RESERVE(error, patches->positions, 3ULL * side * side) || !RESERVE(error, patches->indices, 6ULL * side * side))
    return;
  Stitching patch = {patches->positions.count / 3,        step,
                     grid->columns - 1 - x * PATCH_CELLS, grid->rows - 1 - y * PATCH_CELLS,
                     step_of(patches, x, y - 1),          step_of(patches, x, y + 1),
                     step_of(patches, x - 1, y),          step_of(patches, x + 1, y)};
  for (uint32_t i = 0; i < side * side; i++) {
    uint32_t column = x * PATCH_CELLS + at_most(i % side * step, patch.last_column),
             row = y * PATCH_CELLS + at_most(i / side * step, patch.last_row);
    const float position[] = {(float)(column * grid->cell), (float)(row * grid->cell), *grid_node(grid, column, row)};
    for (int axis = 0; axis < 3; axis++) patches->positions.items[patches->positions.count++] = position[axis];
  }
  for (uint32_t row = 0; row < PATCH_CELLS; row += step) {
    for (uint32_t column = 0; column < PATCH_CELLS; column += step) {
      uint32_t least = vertex_at(&patch, column, row), greatest = vertex_at(&patch, column + step, row + step);
      add_triangle(patches, least, vertex_at(&patch, column + step, row), greatest);
      add_triangle(patches, least, greatest, vertex_at(&patch, column, row + step));
    }
  }
}

void patches_mesh(Patches *patches, const Grid *grid, xodr_error *error) {
  patches->positions.count = patches->indices.count = 0;
  for (uint32_t i = 0; i < patches->levels.count && !failed(error); i++) {
    if (patches->levels.items[i] != PATCH_HIDDEN)
      mesh_patch(patches, grid, i % patches->columns, i / patches->columns, error);
  }
}

void patches_free(Patches *patches) {
  free(patches->patches.items);
  free(patches->levels.items);
  free(patches->positions.items);
  free(patches->indices.items);
}
