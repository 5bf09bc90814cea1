// Meshes what carries raised roads: embankments, retaining walls, decks and piers.
//
// The work has two halves. The first describes a region's roads as strips, and the second needs only those, so it can
// run in a module that has no copy of the map.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../mesh.h"

// What is built on a strip depends on the roads within this many metres of it.
#define XODR_SUPPORT_REACH 250

// A strip is at most 8 m of a road, in its whole width.
typedef struct {
  xodr_point rear_right, front_right, front_left, rear_left; // The corners lie at the foot of any kerb.
  double s_from, s_to;
  uint32_t road;
  bool is_in_junction;
  bool is_bridge; // The file declares a bridge here, so the tiles have its deck.
  bool has_piers; // The file has objects that stand under the road nearby.
} xodr_strip;

// Returns the number of strips in and around a box in plan. It writes them to `strips` unless that is NULL.
uint32_t xodr_road_strips(const xodr_map *map, xodr_bounds box, xodr_strip *strips);

typedef struct xodr_supports xodr_supports;

// Starts on the strips whose middles lie in `region`, in plan, which includes its least sides but not its greatest.
// Its heights must be those of the whole map. Positions count from its least corner. `strips` must outlive the result.
xodr_supports *xodr_supports_create(xodr_strip *strips, uint32_t count, xodr_bounds region, xodr_error *error);
// Does about a millisecond of the work, and returns whether any is left.
bool xodr_supports_step(xodr_supports *supports);
void xodr_supports_free(xodr_supports *supports);

// A toe is earth where it meets the land.
typedef enum { XODR_FINISH_CONCRETE, XODR_FINISH_EARTH, XODR_FINISH_TOE } xodr_support_finish;

// The arrays belong to the supports. They are as in an xodr_tile_mesh, with an xodr_support_finish for a material.
typedef struct {
  uint32_t vertex_count, index_count;
  // The indices hold footings, then decks and piers, and then earthworks. Footings carry the piers on far down, for
  // drawing over a terrain, which takes the earthworks' place.
  uint32_t first_bridge_index, first_earthwork_index;
  const float *positions;
  const int8_t *normals;
  const uint32_t *indices;
} xodr_support_mesh;

// Call this after the last step. It fails with "out-of-memory" if a step has.
bool xodr_supports_mesh(const xodr_supports *supports, xodr_support_mesh *out, xodr_error *error);
