// Lays out the ways that lie ahead: those of a route, or the most probable ones.
#pragma once

#include "guide/memos.h"

// Sets the guide's `options`, `path` and `here`. The path reaches somewhat past `length`, unless the lanes end, and
// along a route it starts somewhat before `here`. Returns whether nothing has failed.
bool lay_path(Guide *guide, xodr_lane_place from, const xodr_route *route, xodr_horizon_options options);

// Returns the u of a place on a piece's way.
static inline double piece_u(Guide *guide, const Piece *piece, double s) {
  return piece->origin + way_along(guide, piece->way, s);
}

// Whether `s` lies on the piece, to within the tolerance.
bool piece_holds(const Piece *piece, double s);
