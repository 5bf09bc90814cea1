// What the viewer needs beyond the public API: levels of detail, the pictures on signs, picking, and placing actors.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../meanings.h"
#include "../mesh.h"
#include "../vector.h"

// ---- Levels of detail

// A cell of the quadtree over the tiles. Its mesh stands in for all of them when seen from far enough away.
typedef struct {
  xodr_bounds bounds;
  double pixel; // The mesh serves where a pixel covers at least this many metres. It is 0 for a tile in full detail.
  bool has_ribbons; // Whether its marks are whole roads, which stand in for their lanes.
  uint32_t first_child, child_count; // Its children have consecutive indices.
} xodr_cell;

// The root has the index 0. A map without roads has no cell.
bool xodr_get_cell(const xodr_map *map, uint32_t index, xodr_cell *out);
// This is xodr_mesh_tile for a cell, with the contents and the tolerance that suit the size of its pixels.
bool xodr_mesh_cell(xodr_mesher *mesher, uint32_t cell, xodr_tile *out, xodr_error *error);

// Forgets any failure, and starts again as if `triangles` had been made already.
void xodr_mesher_restart(xodr_mesher *mesher, double tolerance, double triangles);
// Returns the count that the limit on triangles applies to.
double xodr_mesher_triangles(const xodr_mesher *mesher);

// ---- Pictures

// How a signal, or an object that stands for one, is drawn.
typedef enum {
  XODR_FACE_OTHER, // a sign, which is drawn by its meaning
  XODR_FACE_TRAFFIC_LIGHT,
  XODR_FACE_PEDESTRIAN_LIGHT,
  XODR_FACE_SPEED_LIMIT, // an object that is a speed sign, with the speed as its label
  XODR_FACE_STOP_LINE, // From here on they are paint on the road.
  XODR_FACE_WAITING_LINE,
  XODR_FACE_CROSSWALK,
  XODR_FACE_ARROW,
  XODR_FACE_WORD
} xodr_face_kind;

// The picture on a sign or a stencil. An xodr_instance names it by its index.
typedef struct {
  xodr_face_kind kind;
  // This is the text. For painted arrows it has a letter for each xodr_arrow: l, s, r, u, and < and > for merging.
  const char *label;
  bool is_crossed_out;
  // The rest describes a signal that stands. It is zero or empty for paint and for objects.
  xodr_meaning meaning;
  // Its country, as de, us, cn, se or --, then a colon, and then its code if that gave the meaning: "de:222-10".
  const char *code;
  uint32_t arrows; // It has a bit for each xodr_arrow.
  double number; // A speed is in the unit on the sign. Anything else is the signal's value, in its `unit`.
  const char *unit;
  double aspect; // The plate's width over its height, rounded.
} xodr_face;

bool xodr_get_face(const xodr_map *map, uint32_t index, xodr_face *out);

// ---- Picking and placing

// Finds where a ray meets the lane that GPU picking has named. The mesh differs from the surface by its tolerance, so
// near a border the answer may be the lane next door. Returns false if the lane has no surface.
bool xodr_ray_meets_lane(const xodr_map *map, uint32_t key, xodr_point origin, xodr_point direction, xodr_match *out);

// Something that stands on the road.
typedef struct {
  xodr_point position;
  double heading;
  xodr_point earlier; // Where it stood before, or NaN.
  xodr_vec2 slope; // The rise of the road under it, along x and along y.
} xodr_stance;

// Replaces each z and heading that is NaN by the nearest lane's, or by 0 where there is none, and sets each slope.
// Where roads lie above each other, the earlier place and the heading choose the level.
void xodr_stand_on_road(const xodr_map *map, xodr_stance *stances, uint32_t count);

// An xodr_tracker is this many bytes, which may be kept at any address. Zeroed bytes are a new one.
uint32_t xodr_tracker_size(void);
