// Roads that are sketched on a grid: their splines, their meshes on the ground, and their profiles for OpenDRIVE.
//
// A chain is one or more roads that meet end to end, all in one direction. Distances run along the whole chain.
#pragma once

#include "geom/cubic.h"
#include "terrain/grid.h"

// Each record that JavaScript reads is all doubles; web/terrain/sketch-records.ts names the same fields.

// A piece of the spline, as a paramPoly3 whose p runs from 0 to 1.
typedef struct {
  double road, s, length;
  Vec2 start;
  double heading;
  double u[3], v[3]; // the terms in p, p² and p³
} Span;

// A piece of a road's profiles.
typedef struct {
  double road;
  Cubic elevation, roll;
} Profile;

// As PROBLEMS in web/terrain/sketch.ts.
enum { STEEP_GRADE, STEEP_BANK, POOR_FIT, SELF_CROSSING };

// The worst place of a stretch.
typedef struct {
  double kind, road, value;
  Vec3 position;
} Problem;

// A line across the road. Two in a row bound a quad.
typedef struct {
  double s;
  Vec3 centre, left; // `left` is a unit vector. Both are level, at z = 0
  uint32_t road, chain; // of the quad that ends here
} Cut;

typedef struct {
  double width, lift, tile_length, max_grade;
} SketchOptions;

// Zero it, and set the grid and the options.
typedef struct {
  const Grid *grid;
  SketchOptions options;
  xodr_error error;
  Vec3 fault; // where the error is
  uint32_t chain_count;
  ARRAY(Span) spans;
  ARRAY(Cut) cuts;
  ARRAY(Profile) profiles;
  ARRAY(Problem) problems;
  double worst_error, squared_errors, error_count;
  Vec3 origin;
  ARRAY(float) positions, uvs;
  ARRAY(uint32_t) indices;
} Sketch;

// `points` are its control points. `road` is its number, for results and messages.
typedef struct {
  const Vec2 *points;
  uint32_t count, road;
} SketchedRoad;

// Adds the spans, cuts and profiles of a chain. A closed one ends at its first point.
void sketch_chain(Sketch *sketch, const SketchedRoad *roads, uint32_t count, bool is_closed);
// After the last chain: makes the mesh, and reports where roads cross.
void sketch_drape(Sketch *sketch);
void sketch_free(Sketch *sketch);

// ---- Between the files of terrain/.

void fit_chain(Sketch *sketch, Range cuts, bool is_closed);
// It joins a problem of the same kind just before it, at `cut`.
void report_problem(Sketch *sketch, int kind, const Cut *cut, double value);

// Anticlockwise from the near right.
static inline void quad_between(const Sketch *sketch, const Cut *near, const Cut *far, Vec3 quad[4]) {
  double half = sketch->options.width / 2;
  quad[0] = moved(near->centre, near->left, -half);
  quad[1] = moved(far->centre, far->left, -half);
  quad[2] = moved(far->centre, far->left, half);
  quad[3] = moved(near->centre, near->left, half);
}
