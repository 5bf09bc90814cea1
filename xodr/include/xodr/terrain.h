// Makes terrain from a grid of heights, from a seed, or to fit a map's roads, and measures it.
//
// The functions that create one return NULL and fail with "invalid-argument", "limit-terrain" or "out-of-memory".
#ifndef XODR_TERRAIN_H
#define XODR_TERRAIN_H

#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

// A terrain has at most this many heights.
#define XODR_MAX_TERRAIN_NODES 30000000U
// No height is further than this many metres from zero.
#define XODR_MAX_TERRAIN_HEIGHT 1e6

// A terrain is never changed, so any number of threads may measure it.
typedef struct xodr_terrain xodr_terrain;

// Each cell is two triangles, cut from its corner of least x and y to the opposite one.
typedef struct {
  xodr_vec2 origin; // The first node.
  double cell_size;
  uint32_t columns, rows; // The numbers of nodes, at least 2 each.
} xodr_grid;

// `heights` holds the grid's rows in order of rising y, and is copied. A NaN is filled in from the heights around it.
// If all are NaN, it fails with "invalid-terrain".
XODR_API xodr_terrain *xodr_terrain_create(xodr_grid grid, const float *heights, xodr_error *error);
XODR_API void xodr_terrain_free(xodr_terrain *terrain);

XODR_API xodr_grid xodr_terrain_grid(const xodr_terrain *terrain);
// Returns the heights of all nodes, which belong to the terrain.
XODR_API const float *xodr_terrain_heights(const xodr_terrain *terrain);
XODR_API xodr_bounds xodr_terrain_bounds(const xodr_terrain *terrain);
// Returns NaN outside the grid.
XODR_API double xodr_terrain_height(const xodr_terrain *terrain, double x, double y);
// Finds where a ray first meets the terrain from above. `direction` may have any length but 0. Returns false for a
// miss.
XODR_API bool xodr_terrain_raycast(const xodr_terrain *terrain, xodr_point from, xodr_point direction, xodr_point *out);

// ---- Hills

typedef struct {
  uint32_t seed; // 1 by default.
  double size; // The side of the square, whose centre is at zero; 1,024 m by default.
  double cell_size; // 2 m by default.
  double spacing; // About how far apart the hills are; 400 m by default.
  double relief; // About how high they are, up to 100,000 m; 70 by default.
  uint64_t reserved[4];
} xodr_hill_options;

XODR_API xodr_hill_options xodr_hill_defaults(void);
// `options` may be NULL. The same options give the same heights in every release.
XODR_API xodr_terrain *xodr_terrain_hills(const xodr_hill_options *options, xodr_error *error);

// ---- Ground for a map

typedef struct {
  const xodr_terrain *landscape; // The roads are cut into it. With the default of NULL, hills stand around the map.
  double cell_size; // The default of 0 means 1 m, or as much as keeps the grid to about a million nodes.
  uint32_t seed; // Of the hills; 1 by default.
  double relief; // About how high the hills are; 45 m by default.
  uint64_t reserved[8];
} xodr_ground_options;

XODR_API xodr_ground_options xodr_ground_defaults(void);
// Makes ground that meets the roads' edges, stays under every lane, and passes under bridges. `options` may be NULL.
// The result needs neither the map nor the landscape.
XODR_API xodr_terrain *xodr_terrain_ground(const xodr_map *map, const xodr_ground_options *options, xodr_error *error);

// These make the same ground in short steps, for a thread that has other things to do.
typedef struct xodr_ground_job xodr_ground_job;

// The map and the landscape must outlive the job. End it with xodr_ground_finish or xodr_ground_cancel.
XODR_API xodr_ground_job *xodr_ground_start(const xodr_map *map, const xodr_ground_options *options, xodr_error *error);
// Does a few milliseconds of the work. Returns false once none is left, or after a failure, which finishing reports.
XODR_API bool xodr_ground_step(xodr_ground_job *job);
// Does any work that is left, and frees the job whether it succeeds or not.
XODR_API xodr_terrain *xodr_ground_finish(xodr_ground_job *job, xodr_error *error);
XODR_API void xodr_ground_cancel(xodr_ground_job *job);

#ifdef __cplusplus
}
#endif
#endif
