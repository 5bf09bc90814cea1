// Turns control points into roads that lie on a terrain: as OpenDRIVE, and as a mesh.
#ifndef XODR_SKETCH_H
#define XODR_SKETCH_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

#define XODR_MAX_SKETCH_LANES 16

// A sketcher holds the result of its last sketch.
typedef struct xodr_sketcher xodr_sketcher;

// A road is a cubic B-spline through its first and its last point.
typedef struct {
  const xodr_vec2 *points;
  uint32_t point_count; // At least 2.
  uint64_t reserved[4];
} xodr_sketched_road;

// Asks for a bridge in place of a junction, at that crossing of two roads which is nearest to a place. It has no effect
// while those roads do not cross.
typedef struct {
  uint32_t first_road, second_road; // Their indices among those given. They are equal where a road crosses itself.
  bool is_first_on_top; // Where a road crosses itself, the first is the pass that comes first.
  xodr_vec2 place;
  uint64_t reserved[2];
} xodr_sketch_bridge;

// All roads of a sketch have the same lanes.
typedef struct {
  uint32_t lanes; // Of both directions together; 2 by default. An odd one goes along the road.
  double lane_width; // 3.5 m by default.
  double pavement_width; // Of a pavement on each side. The default of 0 means none.
  double lift; // Above the ground; 0.01 m by default.
  double tile_length; // The metres of road for each 1 of the mesh's v; 10 by default.
  double max_grade; // A steeper rise, along or across, is reported; 0.3 by default.
  const char *name; // For the file's header; "Sketch" by default.
  const char *geo_reference; // For the file's header too. The default of "" means none.
  bool junctions; // Whether roads that cross or branch get junctions. By default they do not, and are reported.
  uint64_t reserved[11];
} xodr_sketch_options;

typedef enum {
  XODR_PROBLEM_STEEP_GRADE, // Its value is the rise along the road, for each metre.
  XODR_PROBLEM_STEEP_BANK, // Its value is the rise across the road, for each metre.
  XODR_PROBLEM_POOR_FIT, // Its value is how many metres OpenDRIVE's surface is off the ground.
  XODR_PROBLEM_CROSSING, // A road overlaps another without a junction or a bridge.
  XODR_PROBLEM_BRANCH, // Three or more ends meet while junctions are off. They are not linked.
  XODR_PROBLEM_CUT_OFF, // A road's end is too short for an arm of its junction. The value is the metres left out.
  XODR_PROBLEM_NO_RAMP, // A bridge is not made, since a ramp lacks room. The value is the metres that it needs.
  XODR_PROBLEM_ONE_WAY, // A junction is not made, since its one-way roads all lead in, or all lead out.
  XODR_PROBLEM_CRAMPED, // A junction is not made, since crossings, bends or ends are too close together.
  XODR_PROBLEM_SHARP_ANGLE // A junction or a bridge is not made, since the roads stay side by side for too long.
} xodr_problem_kind;

// The worst place of a stretch that a sketch was made with, but that should be mended.
typedef struct {
  xodr_problem_kind kind;
  uint32_t road; // Its index among those given.
  double value;
  xodr_point position;
  uint64_t reserved[2];
} xodr_sketch_problem;

typedef enum { XODR_CROSSING_JUNCTION, XODR_CROSSING_FIRST_ON_TOP, XODR_CROSSING_SECOND_ON_TOP } xodr_crossing_kind;

// A place where two roads cross and both go on, so that either could bridge the other.
typedef struct {
  uint32_t first_road, second_road; // Their indices among those given. The first is never the greater.
  xodr_crossing_kind kind; // What was asked for.
  bool is_made; // If not, a problem says why.
  xodr_point position; // On the ground.
  uint64_t reserved[2];
} xodr_sketch_crossing;

// The strings and arrays belong to the sketcher, and last until its next sketch.
typedef struct {
  // Version 1.8. A road's id is its index plus one. Where junctions cut it, its further parts get higher ids.
  const char *opendrive;
  double length; // Of all centre lines as sketched, in plan.
  double max_error, rms_error; // How far OpenDRIVE's surface is from the mesh in height: at worst, and on the whole.
  const xodr_sketch_problem *problems; // The later kinds come first, and within a kind the worst.
  uint32_t problem_count;
  xodr_point origin; // Of the mesh, which lies exactly on the ground, but for bridges and their ramps.
  uint32_t vertex_count, index_count;
  const float *positions; // Three for each vertex: x, y and z less the origin.
  const float *uvs; // Two for each vertex. u runs from 0 at the left edge to 1 at the right.
  const uint32_t *indices;
  uint64_t reserved[8];
} xodr_sketch;

XODR_API xodr_sketch_options xodr_sketch_defaults(void);

// Returns NULL when out of memory. The terrain must outlive the sketcher.
XODR_API xodr_sketcher *xodr_sketcher_create(const xodr_terrain *terrain);
XODR_API void xodr_sketcher_free(xodr_sketcher *sketcher);

// Roads that meet end to end are joined smoothly and linked, and one that ends at its first point is a loop. `options`
// may be NULL. It fails with "tight-bend", "repeated-point", "off-terrain", "limit-sketch", "invalid-argument" or
// "out-of-memory".
XODR_API bool xodr_sketch_roads(xodr_sketcher *sketcher, const xodr_sketched_road *roads, uint32_t road_count,
                                const xodr_sketch_options *options, xodr_sketch *out, xodr_error *error);
// Does the same, with bridges at some crossings. Those need the option `junctions`.
XODR_API bool xodr_sketch_network(xodr_sketcher *sketcher, const xodr_sketched_road *roads, uint32_t road_count,
                                  const xodr_sketch_bridge *bridges, uint32_t bridge_count,
                                  const xodr_sketch_options *options, xodr_sketch *out, xodr_error *error);
// Returns how many junctions the last sketch has.
XODR_API uint32_t xodr_sketch_junction_count(const xodr_sketcher *sketcher);
// Gives a crossing of the last sketch, or returns false past the last one. There are none while junctions are off.
XODR_API bool xodr_sketch_get_crossing(const xodr_sketcher *sketcher, uint32_t index, xodr_sketch_crossing *out);
// Returns where the last sketch failed, if its error was one of the first three.
XODR_API xodr_vec2 xodr_sketch_fault(const xodr_sketcher *sketcher);

#ifdef __cplusplus
}
#endif
#endif
