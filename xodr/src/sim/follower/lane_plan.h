// Chooses the lanes for a route that has steps. The ego keeps its lane for as long as that runs beside the route, so it
// leaves out the route's needless changes, and may make the others wherever the marks allow.
#pragma once

#include "sim/world.h"

#define SHORTEST_CHANGE 10.0 // A lane change takes at least this many metres.

// Takes the legs from the known route, and plans from where the ego is. It leaves no pieces for a bare line, or for an
// ego that is not on the route's roads.
void plan_route(Simulation *sim);
// Replaces the pieces by those that keep to a way from this s of a leg. Their stations count from there.
void plan_lane(Simulation *sim, uint32_t leg, Way way, double s);

// Returns the piece that holds a station, or else the last.
const LanePiece *piece_at(const Follower *follower, double station);

static inline double s_on_piece(const LanePiece *piece, double station) {
  double length = piece->end - piece->start;
  return length > 0 ? mix(piece->from, piece->to, clamp((station - piece->start) / length, 0, 1)) : piece->to;
}

static inline double end_of_pieces(const Follower *follower) {
  return follower->pieces.items[follower->pieces.count - 1].end;
}
