#include "sketch/connectors.h"

#include "sketch/span.h"

#define KERB_RADIUS 6.0 // In metres, at a corner.
#define INNER_RADIUS 3.0 // A pavement's far edge keeps at least this radius, for which the kerb's grows.
#define TIGHTEST_EDGE 1.0 // No edge of a lane may have a radius of fewer metres than this.
#define SHORTEST_STRAIGHT 1.0 // A straight of fewer metres than this becomes part of the bend.
#define LEAST_TURN (PI / 6) // A path that turns by less is a single curve.
#define LONGEST_QUAD 4.0 // metres
#define QUAD_TURN (PI / 24) // One quad turns by about this at most.
enum { BEND_SAMPLES = 32 };

// The reference line from one arm to another: a bend, with a straight before or after it if their legs are unequal.
typedef struct {
  Span spans[2];
  uint32_t count;
  double turn; // Positive to the left.
  double leftmost, rightmost; // Its greatest curvature each way; neither is negative.
} Path;

// The ends of a path, and the unit directions in which it passes them.
typedef struct {
  Vec2 from, to, in, out;
} Ends;

static double half_carriageway(const Sketch *sketch) { return sketch->options.lanes * sketch->options.lane_width / 2; }

double turning_radius(const Sketch *sketch) {
  return half_carriageway(sketch) + greater(KERB_RADIUS, sketch->options.pavement_width + INNER_RADIUS);
}

static double angle_between(Vec2 a, Vec2 b) { return atan2(xodr_vec2_cross(a, b), a.x * b.x + a.y * b.y); }

static double turn_of(Ends ends) {
  Vec2 chord = xodr_vec2_subtract(ends.to, ends.from);
  return angle_between(ends.in, chord) + angle_between(chord, ends.out);
}

static Ends ends_between(const Sketch *sketch, uint32_t from, uint32_t to) {
  const Arm *in = &sketch->arms.items[from], *out = &sketch->arms.items[to];
  const Cut *start = mouth_of(sketch, in), *end = mouth_of(sketch, out);
  Vec3 inwards = scaled(ahead_of(start), -in->outwards), outwards = scaled(ahead_of(end), out->outwards);
  return (Ends){{start->centre.x, start->centre.y},
                {end->centre.x, end->centre.y},
                {inwards.x, inwards.y},
                {outwards.x, outwards.y}};
}

// Adds a Hermite curve whose speed makes it nearly an arc, if its ends are symmetric.
static void add_bend(Path *path, Ends ends) {
  Vec2 chord = xodr_vec2_subtract(ends.to, ends.from);
  double cosine = cos(turn_of(ends) / 4), speed = xodr_vec2_length(chord) / (cosine * cosine);
  Vec2 in = xodr_vec2_scale(ends.in, speed), both = xodr_vec2_add(in, xodr_vec2_scale(ends.out, speed));
  Span bend = span_from_terms(ends.from,
                              (const Vec2[]){in, xodr_vec2_subtract(xodr_vec2_scale(chord, 3), xodr_vec2_add(in, both)),
                                             xodr_vec2_subtract(both, xodr_vec2_scale(chord, 2))});
  path->spans[path->count++] = bend;
  for (int i = 0; i <= BEND_SAMPLES; i++) {
    double curvature = curvature_at(&bend, (double)i / BEND_SAMPLES);
    path->leftmost = greater(curvature, path->leftmost);
    path->rightmost = greater(-curvature, path->rightmost);
  }
}

static void add_straight(Path *path, Vec2 from, Vec2 along) {
  path->spans[path->count++] = span_from_terms(from, (const Vec2[]){along, {0, 0}, {0, 0}});
}

static double sharpness_of(const Path *path) { return greater(path->leftmost, path->rightmost); }

static Path path_between(const Sketch *sketch, uint32_t from, uint32_t to) {
  Ends ends = ends_between(sketch, from, to);
  Path single = {.turn = turn_of(ends)}, cornered = single;
  add_bend(&single, ends);
  if (fabs(single.turn) < LEAST_TURN) return single;
  // The first leg is longer than the second by this much. A straight takes that up, and leaves a symmetric bend.
  Vec2 chord = xodr_vec2_subtract(ends.to, ends.from), change = xodr_vec2_subtract(ends.in, ends.out);
  double excess = (chord.x * change.x + chord.y * change.y) / (1 - cos(single.turn));
  if (!(fabs(excess) >= SHORTEST_STRAIGHT && fabs(excess) < xodr_vec2_length(chord))) return single;
  if (excess > 0) {
    add_straight(&cornered, ends.from, xodr_vec2_scale(ends.in, excess));
    ends.from = xodr_vec2_add(ends.from, xodr_vec2_scale(ends.in, excess));
    add_bend(&cornered, ends);
  } else {
    ends.to = xodr_vec2_add(ends.to, xodr_vec2_scale(ends.out, excess));
    add_bend(&cornered, ends);
    add_straight(&cornered, ends.to, xodr_vec2_scale(ends.out, -excess));
  }
  bool turns_alike = fabs(turn_of(ends) - single.turn) < PI;
  return turns_alike && sharpness_of(&cornered) <= greater(sharpness_of(&single), 1.2 / turning_radius(sketch))
             ? cornered
             : single;
}

// Adds a path's spans and cuts as a chain of its own, and returns the cuts.
static Range lay_path(Sketch *sketch, const Path *path, uint32_t road, Look look) {
  uint32_t first = sketch->cuts.count;
  double s = 0;
  for (uint32_t i = 0; i < path->count; i++) {
    Span span = path->spans[i];
    span.road = road;
    span.s = s;
    double length = length_between(&span, 0, 1), turn = span.v[1] != 0 ? length * sharpness_of(path) : 0;
    uint32_t quads = (uint32_t)ceil(greater(length / LONGEST_QUAD, turn / QUAD_TURN));
    for (uint32_t j = i > 0; j <= quads; j++) {
      if (j) span.length += length_between(&span, (j - 1.0) / quads, (double)j / quads);
      Cut cut = cut_at(sketch, &span, (double)j / quads);
      cut.junction = sketch->junctions.count;
      cut.look = look;
      PUSH(&sketch->error, sketch->cuts, cut);
    }
    s += span.length;
    PUSH(&sketch->error, sketch->spans, span);
  }
  PUSH(&sketch->error, sketch->chains, (Chain){SINCE(sketch->cuts, first)});
  return SINCE(sketch->cuts, first);
}

// The way along its chain in which traffic uses an arm: at a connecting road's start, or at its end.
static int way_at(const Arm *arm, int end) { return end ? arm->outwards : -arm->outwards; }

static int32_t lanes_at(const Sketch *sketch, uint32_t arm, int end) {
  return lanes_going(sketch, way_at(&sketch->arms.items[arm], end));
}

// Messages about a junction name the road of its first arm.
static uint32_t road_of(const Sketch *sketch, Range arms) {
  return sketch->cuts.items[sketch->arms.items[arms.first].quad].road;
}

// Joins two lanes. `ranks` counts each from the middle of its road, from 0. The rank after the last is the pavement.
static bool add_connector(Sketch *sketch, Range arms, const Path *path, Connector connector, const int32_t ranks[2]) {
  const xodr_sketch_options *options = &sketch->options;
  double width = connector.is_pavement ? options->pavement_width : options->lane_width, edges[2];
  for (int end = 0; end <= 1; end++) {
    int way = way_at(&sketch->arms.items[connector.arms[end]], end);
    connector.lanes[end] = -way * (ranks[end] + 1);
    edges[end] = (lanes_going(sketch, way) - ranks[end]) * options->lane_width - half_carriageway(sketch);
  }
  if (!(path->leftmost * (greater(greater(edges[0], edges[1]), 0) + TIGHTEST_EDGE) < 1 &&
        path->rightmost * (greater(width - lesser(edges[0], edges[1]), 0) + TIGHTEST_EDGE) < 1))
    return false;
  connector.cuts = lay_path(sketch, path, road_of(sketch, arms), connector.is_pavement ? LOOK_PAVEMENT : LOOK_ASPHALT);
  if (failed(&sketch->error)) return false;
  double length = sketch->cuts.items[sketch->cuts.count - 1].s, shift = edges[1] - edges[0];
  connector.offset = (Cubic){0, edges[0], 0, 3 * shift / (length * length), -2 * shift / (length * length * length)};
  FOR_RANGE(i, connector.cuts) {
    Cut *cut = &sketch->cuts.items[i];
    cut->left_edge = cubic_value(&connector.offset, cut->s);
    cut->right_edge = cut->left_edge - width;
  }
  PUSH(&sketch->error, sketch->connectors, connector);
  return true;
}

// Returns the arm that traffic from this one reaches with the least turn, or with `end` set, the one that it comes
// from.
static uint32_t straightest(const Sketch *sketch, Range arms, uint32_t arm, int end) {
  uint32_t best = NONE;
  double least = INFINITY;
  FOR_RANGE(other, arms) {
    if (other == arm || !lanes_at(sketch, other, !end)) continue;
    double turn = fabs(turn_of(ends_between(sketch, arm, other)));
    if (turn >= least) continue;
    least = turn;
    best = other;
  }
  return best;
}

// All lanes take an arm's straightest exit. Only the innermost takes those to the left of that, and only the outermost
// those to the right. Each exit's straightest entry feeds all its lanes. So no lane is a dead end or out of reach, and
// no two from one arm cross.
static bool add_lanes(Sketch *sketch, Range arms, uint32_t from, uint32_t to, uint32_t main_exit) {
  Path path = path_between(sketch, from, to);
  const int32_t counts[] = {lanes_at(sketch, from, 0), lanes_at(sketch, to, 1)};
  const int32_t used[] = {to == main_exit ? counts[0] : 1,
                          to == main_exit || straightest(sketch, arms, to, 1) == from ? counts[1] : 1};
  bool keeps_right = path.turn <= turn_of(ends_between(sketch, from, main_exit));
  for (int32_t i = 0; i < used[0] || i < used[1]; i++) {
    int32_t ranks[2];
    for (int end = 0; end <= 1; end++) {
      int32_t nth = i < used[end] ? i : used[end] - 1;
      ranks[end] = keeps_right ? counts[end] - 1 - nth : nth;
    }
    if (!add_connector(sketch, arms, &path, (Connector){.arms = {from, to}}, ranks)) return false;
  }
  return true;
}

// Adds the pavement round a corner. The mesh also gets asphalt from there to the path, which closes gaps between lanes.
static bool add_corner(Sketch *sketch, Range arms, uint32_t from, uint32_t to) {
  Path path = path_between(sketch, from, to);
  if (sketch->options.pavement_width > 0 &&
      !add_connector(sketch, arms, &path, (Connector){.arms = {from, to}, .is_pavement = true},
                     (const int32_t[]){lanes_at(sketch, from, 0), lanes_at(sketch, to, 1)}))
    return false;
  if (!(sharpness_of(&path) * half_carriageway(sketch) < 1)) return true;
  Range apron = lay_path(sketch, &path, road_of(sketch, arms), LOOK_ASPHALT);
  FOR_RANGE(i, apron) {
    sketch->cuts.items[i].left_edge = 0;
    sketch->cuts.items[i].right_edge = -half_carriageway(sketch);
  }
  return true;
}

bool connect_arms(Sketch *sketch, Range arms) {
  const Sketch before = *sketch;
  bool fits = true;
  FOR_RANGE(from, arms) {
    uint32_t main_exit = lanes_at(sketch, from, 0) ? straightest(sketch, arms, from, 0) : NONE;
    FOR_RANGE(to, arms) {
      if (main_exit != NONE && to != from && lanes_at(sketch, to, 1))
        fits = fits && add_lanes(sketch, arms, from, to, main_exit);
    }
    fits = fits && add_corner(sketch, arms, from, from + 1 < range_end(arms) ? from + 1 : arms.first);
  }
  if (fits) return true;
  sketch->spans.count = before.spans.count;
  sketch->cuts.count = before.cuts.count;
  sketch->chains.count = before.chains.count;
  sketch->connectors.count = before.connectors.count;
  return false;
}
