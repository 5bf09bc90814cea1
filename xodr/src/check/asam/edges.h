// Works out where the ends of surveyed roads and lanes lie, for those that a rule asks about.
#pragma once

#include "check/asam/survey.h"

// Room to work in. Set the first two members, and free it when done.
typedef struct {
  Document *document;
  const Survey *survey;
  Geometries geometries; // These are of the road that was placed last, in order of s.
  Knots knots;
  Cubics offsets;
} Placer;

void free_placer(Placer *placer);
// Fills in the positions of a road's tips and the edges of its lanes. Returns false if that was done before.
bool place_road(Placer *placer, uint32_t index);

// How far apart the edges of two joined lanes are in plan, in metres. Each is NaN where that is unknown.
typedef struct {
  double inner, outer; // These compare like edges.
  double least, second_least; // These are of all four pairs of edges.
} EdgeGaps;

EdgeGaps edge_gaps(Placer *placer, const Joint *joint);
