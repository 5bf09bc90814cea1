// The filling goes from coarse to fine, since smoothing alone would take as many sweeps as a gap has cells, squared.
#include "terrain/fill.h"

enum { SMOOTHING_SWEEPS = 12 };

static void list_missing(Fill *fill, FillLevel *level, Range nodes, xodr_error *error) {
  if (!RESERVE(error, level->missing, nodes.count)) return;
  FOR_RANGE(i, nodes) {
    if (isnan(level->grid.heights[i])) level->missing.items[level->missing.count++] = i;
    else fill->known = level->grid.heights[i];
  }
}

// Each node of the half is the mean of those that are known among four.
static void halve(const Grid *grid, Grid *half, Range nodes) {
  FOR_RANGE(i, nodes) {
    double sum = 0, known = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
      uint32_t column = 2 * (i % half->columns) + corner % 2, row = 2 * (i / half->columns) + corner / 2;
      if (column >= grid->columns || row >= grid->rows || isnan(*grid_node(grid, column, row))) continue;
      sum += *grid_node(grid, column, row);
      known++;
    }
    if (known > 0) half->heights[i] = (float)(sum / known);
  }
}

// The smallest grid has no half, and takes a known height instead.
static void guess(FillLevel *level, const Grid *half, double known, Range missing) {
  FOR_RANGE(i, missing) {
    uint32_t node = level->missing.items[i], column = node % level->grid.columns, row = node / level->grid.columns;
    level->grid.heights[node] =
        (float)(half->heights ? grid_height(half, greater(column / 2.0 - 0.25, 0), greater(row / 2.0 - 0.25, 0))
                              : known);
  }
}

static void smooth(FillLevel *level, Range missing) {
  const Grid *grid = &level->grid;
  FOR_RANGE(i, missing) {
    uint32_t node = level->missing.items[i], column = node % grid->columns, row = node / grid->columns;
    float left = *grid_node(grid, column - (column > 0), row),
          right = *grid_node(grid, column + (column + 1 < grid->columns), row);
    float below = *grid_node(grid, column, row - (row > 0)),
          above = *grid_node(grid, column, row + (row + 1 < grid->rows));
    grid->heights[node] = (left + right + below + above) / 4;
  }
}

// Moves on from a stage that is done. Returns false after the last.
static bool next_stage(Fill *fill, xodr_error *error) {
  FillLevel *level = &fill->levels[fill->level];
  const Grid *grid = &level->grid;
  fill->cursor = 0;
  switch (fill->stage) {
  case LISTING:
    fill->stage = level->missing.count && (grid->columns > 2 || grid->rows > 2) ? HALVING : GUESSING;
    if (fill->stage == HALVING)
      level[1].grid =
          grid_like(&(Grid){.cell = 1, .columns = grid->columns / 2 + 1, .rows = grid->rows / 2 + 1}, NAN, error);
    break;
  case HALVING:
    fill->level++;
    fill->stage = LISTING;
    break;
  case GUESSING:
    fill->sweep = 0;
    fill->stage = SMOOTHING;
    break;
  case SMOOTHING:
    if (++fill->sweep < SMOOTHING_SWEEPS) break;
    if (!fill->level) return false;
    fill->level--;
    fill->stage = GUESSING;
  }
  return true;
}

bool fill_step(Fill *fill, xodr_error *error) {
  FillLevel *level = &fill->levels[fill->level];
  Grid *half = &level[1].grid;
  size_t total = fill->stage == LISTING   ? grid_size(&level->grid)
                 : fill->stage == HALVING ? grid_size(half)
                                          : level->missing.count;
  Range slice = next_slice(&fill->cursor, total, NODES_PER_STEP);
  switch (fill->stage) {
  case LISTING: list_missing(fill, level, slice, error); break;
  case HALVING: halve(&level->grid, half, slice); break;
  case GUESSING: guess(level, half, fill->known, slice); break;
  case SMOOTHING: smooth(level, slice);
  }
  return (fill->cursor < total || next_stage(fill, error)) && !failed(error);
}

void fill_free(Fill *fill) {
  for (int i = 0; i < MAX_FILL_LEVELS; i++) {
    if (i) free(fill->levels[i].grid.heights);
    free(fill->levels[i].missing.items);
  }
  *fill = (Fill){0};
}

void grid_fill(Grid *grid, xodr_error *error) {
  Fill fill = {.levels = {{*grid}}};
  while (fill_step(&fill, error)) continue;
  fill_free(&fill);
}
