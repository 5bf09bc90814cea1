// A sketch while it is being made: its splines, its profiles for OpenDRIVE, and its mesh on the ground.
//
// A chain is one or more roads that meet end to end, all in one direction. Distances run along the whole chain.
#pragma once

#include <xodr/sketch.h>

#include "geom/cubic.h"
#include "terrain/grid.h"

// A piece of a road's spline, as a paramPoly3 whose p runs from 0 to 1.
typedef struct {
  uint32_t road;
  double s, length;
  Vec2 start;
  double heading;
  double u[3], v[3]; // The terms in p, p² and p³.
} Span;

// A piece of a road's profiles.
typedef struct {
  uint32_t road;
  Cubic elevation, roll;
} Profile;

// A line across the road. Two in a row bound a quad.
typedef struct {
  double s;
  Vec3 centre, left; // `left` is a unit vector. Both are level, at z = 0.
  uint32_t road, chain; // Those of the quad that ends here.
} Cut;

// A road as it runs in its chain, which may be against the order in which its points were given.
typedef struct {
  Vec2 *points;
  uint32_t count;
  uint32_t road; // Its index among those given, for results and messages.
  uint32_t predecessor, successor; // The indices of the roads that it is linked to, or NONE.
} SketchedRoad;

// Zero it, and set the grid, the options and the width.
typedef struct {
  const Grid *grid;
  xodr_sketch_options options;
  double width; // Of a whole road, with its pavements.
  xodr_error error;
  Vec3 fault; // Where the error is.
  ARRAY(Vec2) points; // Those of all roads.
  ARRAY(SketchedRoad) roads; // Chain by chain. So are the spans, the cuts and the profiles.
  uint32_t chain_count;
  ARRAY(Span) spans;
  ARRAY(Cut) cuts;
  ARRAY(Profile) profiles;
  ARRAY(xodr_sketch_problem) problems;
  double worst_error, squared_errors, error_count;
  Vec3 origin;
  ARRAY(float) positions, uvs;
  ARRAY(uint32_t) indices;
} Sketch;

void sketch_free(Sketch *sketch);

// Adds a problem at a cut, or joins it to one of the same kind just before it.
void report_problem(Sketch *sketch, xodr_problem_kind kind, const Cut *cut, double value);

// Gives the corners anticlockwise from the near right.
static inline void quad_between(const Sketch *sketch, const Cut *near, const Cut *far, Vec3 quad[4]) {
  double half = sketch->width / 2;
  quad[0] = moved(near->centre, near->left, -half);
  quad[1] = moved(far->centre, far->left, -half);
  quad[2] = moved(far->centre, far->left, half);
  quad[3] = moved(near->centre, near->left, half);
}
