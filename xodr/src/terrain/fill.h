// Gives the nodes of a grid that are NaN a smooth surface between the others, of which there must be one.
#pragma once

#include "terrain/grid.h"

// Each level halves the one before, so this is enough for any number of columns.
enum { MAX_FILL_LEVELS = 34 };

typedef struct {
  Grid grid; // The first level borrows its heights.
  ARRAY(uint32_t) missing;
} FillLevel;

// A filling that runs in steps. Start with a zeroed one whose first level has the grid.
typedef struct {
  FillLevel levels[MAX_FILL_LEVELS];
  enum { LISTING, HALVING, GUESSING, SMOOTHING } stage;
  uint32_t level, sweep, cursor;
  double known; // The last height that the listing has met.
} Fill;

// Returns whether any work is left. Free the filling after the last step, or instead of further ones.
bool fill_step(Fill *fill, xodr_error *error);
void fill_free(Fill *fill);
// Does all steps at once.
void grid_fill(Grid *grid, xodr_error *error);
