// Creates terrains from heights, from a seed or for a map, and measures them.
#include "terrain/terrain.h"

#include <string.h>
#include <xodr/unstable/patches.h>

#include "terrain/fill.h"
#include "terrain/ground.h"

#define MAX_RELIEF (XODR_MAX_TERRAIN_HEIGHT / 10)
#define GROUND_NODES 1100000.0 // Unless its cell size is given, ground has at most about this many nodes.
#define FINEST_GROUND_CELL 1.0 // Its cells are then no smaller than this many metres.
// Ground reaches this many metres beyond its map, or this share of the map's size if that is more.
#define GROUND_MARGIN 350.0
#define GROUND_MARGIN_SHARE 0.1

// A grid whose size has yet to be checked, and may be more than an integer holds.
typedef struct {
  Vec2 origin;
  double cell_size, columns, rows;
} Extent;

static bool is_positive(double value) { return value > 0 && isfinite(value); }

static xodr_terrain *allocate(Extent extent, xodr_error *error) {
  if (!require(error, extent.columns >= 2 && extent.rows >= 2, "A terrain needs at least 2 columns and 2 rows.") ||
      !require(error, is_positive(extent.cell_size), "The cell size must be positive.") ||
      !require(error, isfinite(extent.origin.x) && isfinite(extent.origin.y), "The origin must be finite."))
    return NULL;
  if (extent.columns * extent.rows > XODR_MAX_TERRAIN_NODES) {
    fail(error, "limit-terrain", 0,
         "A terrain of %.0f by %.0f heights is too large: %u million are allowed. Crop it, or make it coarser.",
         extent.columns, extent.rows, XODR_MAX_TERRAIN_NODES / 1000000);
    return NULL;
  }
  xodr_terrain *terrain = malloc(sizeof *terrain);
  if (!terrain) {
    fail_out_of_memory(error);
    return NULL;
  }
  terrain->grid =
      grid_like(&(Grid){extent.origin, extent.cell_size, (uint32_t)extent.columns, (uint32_t)extent.rows}, 0, error);
  if (terrain->grid.heights) return terrain;
  free(terrain);
  return NULL;
}

xodr_terrain *xodr_terrain_allocate(xodr_grid grid, xodr_error *error) {
  return allocate((Extent){grid.origin, grid.cell_size, grid.columns, grid.rows}, CLEARED(error));
}

bool xodr_terrain_complete(xodr_terrain *terrain, xodr_error *error) {
  error = CLEARED(error);
  Grid *grid = &terrain->grid;
  size_t known = 0;
  for (size_t i = 0; i < grid_size(grid); i++) {
    if (fabsf(grid->heights[i]) > XODR_MAX_TERRAIN_HEIGHT) {
      fail(error, "invalid-argument", 0, "heights[%zu] must be within 1,000 km of zero, or NaN for no data, not %g.", i,
           grid->heights[i]);
      return false;
    }
    known += !isnan(grid->heights[i]);
  }
  if (!known) fail(error, "invalid-terrain", 0, "The terrain has no data at all.");
  else if (known < grid_size(grid)) grid_fill(grid, error);
  return !failed(error);
}

// Returns the terrain once its heights have been checked. After any failure it frees the terrain, and returns NULL.
static xodr_terrain *completed(xodr_terrain *terrain, xodr_error *error) {
  if (terrain && !failed(error) && xodr_terrain_complete(terrain, error)) return terrain;
  xodr_terrain_free(terrain);
  return NULL;
}

xodr_terrain *xodr_terrain_create(xodr_grid grid, const float *heights, xodr_error *error) {
  error = CLEARED(error);
  xodr_terrain *terrain = xodr_terrain_allocate(grid, error);
  if (terrain) memcpy(terrain->grid.heights, heights, grid_size(&terrain->grid) * sizeof *heights);
  return completed(terrain, error);
}

void xodr_terrain_free(xodr_terrain *terrain) {
  if (terrain) free(terrain->grid.heights);
  free(terrain);
}

// ---- Measuring

xodr_grid xodr_terrain_grid(const xodr_terrain *terrain) {
  const Grid *grid = &terrain->grid;
  return (xodr_grid){grid->origin, grid->cell, grid->columns, grid->rows};
}

const float *xodr_terrain_heights(const xodr_terrain *terrain) { return terrain->grid.heights; }

xodr_bounds xodr_terrain_bounds(const xodr_terrain *terrain) {
  const Grid *grid = &terrain->grid;
  Box box = {
      {grid->origin.x, grid->origin.y, INFINITY},
      {grid->origin.x + (grid->columns - 1) * grid->cell, grid->origin.y + (grid->rows - 1) * grid->cell, -INFINITY}};
  for (size_t i = 0; i < grid_size(grid); i++) {
    box.min.z = lesser(grid->heights[i], box.min.z);
    box.max.z = greater(grid->heights[i], box.max.z);
  }
  return box;
}

double xodr_terrain_height(const xodr_terrain *terrain, double x, double y) {
  return grid_height(&terrain->grid, x, y);
}

bool xodr_terrain_raycast(const xodr_terrain *terrain, xodr_point from, xodr_point direction, xodr_point *out) {
  double length = hypot(hypot(direction.x, direction.y), direction.z);
  if (!is_finite_point(from) || !is_positive(length)) return false;
  Vec3 way = {direction.x / length, direction.y / length, direction.z / length};
  double share = grid_ray(&terrain->grid, from, way) / length;
  if (isnan(share)) return false;
  *out = moved(from, direction, share);
  return true;
}

// ---- Hills

xodr_hill_options xodr_hill_defaults(void) {
  return (xodr_hill_options){.seed = 1, .size = 1024, .cell_size = 2, .spacing = 400, .relief = 70};
}

xodr_terrain *xodr_terrain_hills(const xodr_hill_options *options, xodr_error *error) {
  error = CLEARED(error);
  xodr_hill_options chosen = options ? *options : xodr_hill_defaults();
  if (!require(error, is_positive(chosen.size) && is_positive(chosen.cell_size) && is_positive(chosen.spacing),
               "The size, the cell size and the spacing must be positive.") ||
      !require(error, chosen.relief >= 0 && chosen.relief <= MAX_RELIEF, "The relief must be from 0 to 100,000."))
    return NULL;
  double cells = greater(round(chosen.size / chosen.cell_size), 1);
  double corner = -cells * chosen.cell_size / 2;
  xodr_terrain *terrain = allocate((Extent){{corner, corner}, chosen.cell_size, cells + 1, cells + 1}, error);
  if (!terrain) return NULL;
  const Grid *grid = &terrain->grid;
  for (uint32_t row = 0; row < grid->rows; row++) {
    for (uint32_t column = 0; column < grid->columns; column++) {
      double share = hills_at(chosen.seed, chosen.spacing, corner + column * grid->cell, corner + row * grid->cell);
      *grid_node(grid, column, row) = (float)(chosen.relief * share);
    }
  }
  return terrain;
}

// ---- Ground for a map

// In both, a `cell_size` of 0 leaves the choice to the function.

static Extent extent_around(const Box *bounds, double cell_size) {
  Vec3 size = subtract(bounds->max, bounds->min);
  double margin = greater(GROUND_MARGIN_SHARE * greater(size.x, size.y), GROUND_MARGIN);
  double width = size.x + 2 * margin, depth = size.y + 2 * margin;
  double cell = cell_size > 0 ? cell_size : greater(sqrt(width * depth / GROUND_NODES), FINEST_GROUND_CELL);
  return (Extent){
      {bounds->min.x - margin, bounds->min.y - margin}, cell, ceil(width / cell) + 1, ceil(depth / cell) + 1};
}

// Cells are only ever halved, which leaves the landscape's triangles as they are.
static Extent extent_within(const Grid *landscape, double cell_size) {
  Extent extent = {landscape->origin, landscape->cell, landscape->columns, landscape->rows};
  while (true) {
    Extent finer = {extent.origin, extent.cell_size / 2, 2 * extent.columns - 1, 2 * extent.rows - 1};
    double nodes = finer.columns * finer.rows;
    bool is_wanted = cell_size > 0 ? extent.cell_size > cell_size && nodes <= XODR_MAX_TERRAIN_NODES
                                   : finer.cell_size >= FINEST_GROUND_CELL && nodes <= GROUND_NODES;
    if (!is_wanted) return extent;
    extent = finer;
  }
}

xodr_ground_options xodr_ground_defaults(void) { return (xodr_ground_options){.seed = 1, .relief = 45}; }

struct xodr_ground_job {
  xodr_terrain *terrain;
  GroundWork *work;
};

void xodr_ground_cancel(xodr_ground_job *job) {
  if (!job) return;
  ground_free(job->work);
  xodr_terrain_free(job->terrain);
  free(job);
}

xodr_ground_job *xodr_ground_start(const xodr_map *map, const xodr_ground_options *options, xodr_error *error) {
  error = CLEARED(error);
  xodr_ground_options chosen = options ? *options : xodr_ground_defaults();
  if (!require(error, chosen.cell_size == 0 || is_positive(chosen.cell_size),
               "The cell size must be positive, or 0.") ||
      !require(error, isfinite(chosen.relief), "The relief must be finite."))
    return NULL;
  xodr_ground_job *job = allocate_zeroed(error, 1, sizeof *job);
  if (!job) return NULL;
  const Grid *landscape = chosen.landscape ? &chosen.landscape->grid : NULL;
  job->terrain = allocate(
      landscape ? extent_within(landscape, chosen.cell_size) : extent_around(&map->bounds, chosen.cell_size), error);
  if (job->terrain)
    job->work = ground_start(&job->terrain->grid, map, (GroundOptions){landscape, chosen.seed, chosen.relief}, error);
  if (job->work) return job;
  xodr_ground_cancel(job);
  return NULL;
}

bool xodr_ground_step(xodr_ground_job *job) { return ground_step(job->work, &(xodr_error){0}); }

xodr_terrain *xodr_ground_finish(xodr_ground_job *job, xodr_error *error) {
  error = CLEARED(error);
  while (ground_step(job->work, error)) continue;
  xodr_terrain *terrain = job->terrain;
  job->terrain = NULL;
  xodr_ground_cancel(job);
  return completed(terrain, error);
}

xodr_terrain *xodr_terrain_ground(const xodr_map *map, const xodr_ground_options *options, xodr_error *error) {
  xodr_ground_job *job = xodr_ground_start(map, options, error);
  return job ? xodr_ground_finish(job, error) : NULL;
}
