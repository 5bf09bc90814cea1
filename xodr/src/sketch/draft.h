// A sketch while it is being made: its splines, its profiles for OpenDRIVE, and its mesh on the ground.
//
// A chain is one or more roads that meet end to end, all in one direction. Distances run along the whole chain.
// A quad has the index of the cut at which it ends. Junctions take whole quads, and what is left of the chains becomes
// the stretches, which are OpenDRIVE's ordinary roads. Each connecting road is a chain too, after the sketched ones.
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
  Cubic elevation, roll;
} Profile;

// What a quad shows of the road's texture.
typedef enum { LOOK_ROAD, LOOK_ASPHALT, LOOK_PAVEMENT, LOOK_HIDDEN } Look;

// What a junction adds to the ground's height at a cut, and to its slope to the left.
typedef struct {
  double height, slope;
} Levelling;

// A line across the road. Two in a row bound a quad.
typedef struct {
  double s;
  Vec3 centre, left; // `left` is a unit vector. Both are level, at z = 0.
  double curvature; // Positive to the left.
  double right_edge, left_edge; // In metres to the left of the centre.
  double p; // In its span.
  double rise; // How far a bridge lifts the road here.
  Levelling levelling;
  // The rest is about the quad that ends here.
  uint32_t road, chain, span;
  uint32_t junction; // The one that has taken it, or NONE.
  Look look;
  bool is_under_bridge;
  bool is_refused; // Whether a problem already says why it has no junction or bridge.
} Cut;

typedef struct {
  Range cuts;
  bool is_closed; // Then its last cut lies on its first.
} Chain;

// A place where two centre lines cross, or where one ends on another.
typedef struct {
  uint32_t quads[2]; // The first is on the road with the lower index, or else earlier along the road.
  Vec3 position;
  bool is_crossing; // Whether both roads go on.
  xodr_crossing_kind kind;
  bool is_made;
} Contact;

// Where a road meets a junction.
typedef struct {
  double order; // For sorting.
  uint32_t quad; // The first one outside the junction.
  int outwards; // 1 if the chain runs away from the junction, and -1 if it runs into it.
  uint32_t road_id; // That of its stretch.
} Arm;

// All of a junction lies in one plane, so its connecting roads agree in height wherever they overlap.
typedef struct {
  Vec3 centre, gradient; // The gradient is the plane's rise for each metre of x and y.
  Range arms; // Anticlockwise.
  Range connectors;
} Junction;

// What an end of one of OpenDRIVE's roads is linked to.
typedef struct {
  enum { LINK_NONE, LINK_ROAD, LINK_JUNCTION } kind;
  uint32_t target; // A road's id, or a junction's index.
  bool is_at_end; // Whether it meets the end of that road, and not its start.
} Link;

// An ordinary road of OpenDRIVE.
typedef struct {
  uint32_t id;
  Range cuts, profiles;
  Link links[2]; // At its start, and at its end.
} Stretch;

// A connecting road, which has one lane. Its reference line runs from the middle of one arm to the middle of another.
typedef struct {
  uint32_t arms[2]; // The one that it comes from, and the one that it goes to.
  int32_t lanes[2]; // The ids of the lanes that it joins there.
  bool is_pavement;
  Cubic offset; // Of its lane's left edge.
  Range cuts, profiles;
} Connector;

// A road as it runs in its chain, which may be against the order in which its points were given.
typedef struct {
  Vec2 *points;
  uint32_t count;
  uint32_t road; // Its index among those given, for results and messages.
  uint32_t successor; // The index of the road that it is linked to, or NONE.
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
  ARRAY(Chain) chains;
  ARRAY(Span) spans;
  ARRAY(Cut) cuts;
  ARRAY(Profile) profiles;
  ARRAY(Contact) contacts;
  ARRAY(Arm) arms;
  ARRAY(Junction) junctions;
  ARRAY(Connector) connectors;
  ARRAY(Stretch) stretches;
  uint32_t last_id; // The highest that a stretch has or that is kept for one.
  ARRAY(xodr_sketch_crossing) crossings;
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
static inline void quad_between(const Cut *near, const Cut *far, Vec3 quad[4]) {
  quad[0] = moved(near->centre, near->left, near->right_edge);
  quad[1] = moved(far->centre, far->left, far->right_edge);
  quad[2] = moved(far->centre, far->left, far->left_edge);
  quad[3] = moved(near->centre, near->left, near->left_edge);
}

static inline bool ends_quad(const Sketch *sketch, uint32_t cut) {
  return cut && sketch->cuts.items[cut].chain == sketch->cuts.items[cut - 1].chain;
}

static inline double quad_length(const Sketch *sketch, uint32_t quad) {
  return sketch->cuts.items[quad].s - sketch->cuts.items[quad - 1].s;
}

// In these functions, `way` is 1 to go along the chain and -1 to go against it.

// Returns the cut at which one leaves a quad.
static inline Cut *exit_of(const Sketch *sketch, uint32_t quad, int way) {
  return &sketch->cuts.items[quad - (way < 0)];
}
// Returns the next quad, round and round a closed chain, or NONE at the end of an open one.
uint32_t next_quad(const Sketch *sketch, uint32_t quad, int way);
// Whether a sketched road ends where one leaves the quad.
bool ends_road(const Sketch *sketch, uint32_t quad, int way);
// Returns the metres between two quads by the shorter way along their chain, or infinity if they are on two chains.
double distance_along(const Sketch *sketch, uint32_t quad, uint32_t other);
// Returns the cut at the other end of a closed chain that lies on this one, or else the cut itself.
Cut *twin_of(const Sketch *sketch, Cut *cut);

static inline const Cut *mouth_of(const Sketch *sketch, const Arm *arm) {
  return exit_of(sketch, arm->quad, -arm->outwards);
}

static inline Vec3 ahead_of(const Cut *cut) { return (Vec3){cut->left.y, -cut->left.x, 0}; }

// Returns how many driving lanes run one way.
static inline int32_t lanes_going(const Sketch *sketch, int way) {
  return (int32_t)(sketch->options.lanes + (way > 0)) / 2;
}

static inline double plane_height(const Junction *junction, Vec3 point) {
  return junction->centre.z + dot(junction->gradient, subtract(point, junction->centre));
}

// Falls from 1 at a share of 0 to nothing at 1, and is level at both.
static inline double fade(double share) { return share < 1 ? 1 - share * share * (3 - 2 * share) : 0; }
