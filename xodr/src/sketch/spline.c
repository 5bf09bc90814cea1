#include "sketch/spline.h"

#include "sketch/span.h"
#include "terrain/clip.h"

#define MIN_SPACING 0.01 // Control points are at least this many metres apart.
#define MAX_TURN (PI / 180) // One quad turns by at most this, which bounds how far its texture shears.
#define MIN_STEP 1e-7 // A quad takes at least this much of its span's p.
enum { MAX_CUTS = 1000000 };

// A clamped B-spline with evenly spaced knots. With fewer than four points its degree is lower.
typedef ARRAY(Vec2) Spline;

static uint32_t degree_of(const Spline *spline) { return spline->count > 3 ? 3 : spline->count - 1; }

// The spline's blossom in one span, by de Boor's algorithm. With the span's ends for arguments, it gives Bézier points.
static Vec2 blossom(const Spline *spline, uint32_t span, const double arguments[3]) {
  uint32_t degree = degree_of(spline);
  double last = spline->count - degree;
  Vec2 points[4];
  for (uint32_t i = 0; i <= degree; i++) points[i] = spline->items[span + i];
  for (uint32_t round = 1; round <= degree; round++) {
    for (uint32_t i = degree; i >= round; i--) {
      double from = clamp((double)span + i - degree, 0, last), to = clamp((double)span + i + 1 - round, 0, last);
      double share = (arguments[round - 1] - from) / (to - from);
      points[i] = (Vec2){mix(points[i - 1].x, points[i].x, share), mix(points[i - 1].y, points[i].y, share)};
    }
  }
  return points[degree];
}

static Span span_of(const Spline *spline, uint32_t index) {
  static const double BINOMIALS[4][4] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}};
  uint32_t degree = degree_of(spline);
  Vec2 terms[4] = {0};
  for (uint32_t i = 0; i <= degree; i++)
    terms[i] = blossom(spline, index, (const double[]){index + (i > 0), index + (i > 1), index + (i > 2)});
  // Repeated differences turn Bézier points into the terms of a polynomial.
  for (uint32_t round = 1; round <= degree; round++) {
    for (uint32_t i = degree; i >= round; i--) terms[i] = xodr_vec2_subtract(terms[i], terms[i - 1]);
  }
  Span span = {.start = terms[0], .heading = atan2(terms[1].y, terms[1].x)};
  for (uint32_t i = 1; i <= degree; i++) {
    Vec2 local = rotate2(xodr_vec2_scale(terms[i], BINOMIALS[degree][i]), direction_of(-span.heading));
    span.u[i - 1] = local.x;
    span.v[i - 1] = i > 1 ? local.y : 0;
  }
  return span;
}

static bool is_convex(const Vec3 quad[4]) {
  for (int i = 0; i < 4; i++) {
    if (!(side_of(quad[i], quad[(i + 1) % 4], quad[(i + 2) % 4]) > 0)) return false;
  }
  return true;
}

static void add_cut(Sketch *sketch, Cut cut) {
  uint32_t count = sketch->cuts.count;
  bool is_first = !count || sketch->cuts.items[count - 1].chain != cut.chain;
  double half = sketch->width / 2;
  Vec3 quad[4];
  quad_between(is_first ? &cut : &sketch->cuts.items[count - 1], &cut, quad);
  sketch->fault = cut.centre;
  if (fabs(cut.curvature) * half >= 1 || (!is_first && !is_convex(quad)))
    fail(&sketch->error, "tight-bend", 0,
         "Road %u bends more tightly than its half width of %.1f m, near %.0f, %.0f. Move the points there apart.",
         cut.road + 1, half, cut.centre.x, cut.centre.y);
  if (isnan(grid_height(sketch->grid, quad[1].x, quad[1].y) + grid_height(sketch->grid, quad[2].x, quad[2].y)))
    fail(&sketch->error, "off-terrain", 0, "The edge of road %u leaves the terrain near %.0f, %.0f. Move it inwards.",
         cut.road + 1, cut.centre.x, cut.centre.y);
  if (count == MAX_CUTS)
    fail(&sketch->error, "limit-sketch", 0, "The roads are too long: they need over %d quads.", MAX_CUTS);
  PUSH(&sketch->error, sketch->cuts, cut);
}

static void add_span(Sketch *sketch, Span span) {
  double longest = clamp(sketch->grid->cell, 1, 4);
  for (double p = 0; p < 1 && !failed(&sketch->error);) {
    double step = 0.25;
    while (step > MIN_STEP && (length_between(&span, p, p + step) > longest ||
                               greater(fabs(curvature_at(&span, p)), fabs(curvature_at(&span, lesser(p + step, 1)))) *
                                       length_between(&span, p, p + step) >
                                   MAX_TURN))
      step *= 0.7;
    // The last two share what is left, so that none is a sliver.
    double next = p + step >= 1 ? 1 : lesser(p + step, (p + 1) / 2);
    span.length += length_between(&span, p, next);
    p = next;
    add_cut(sketch, cut_at(sketch, &span, p));
  }
  PUSH(&sketch->error, sketch->spans, span);
}

static void check_points(Sketch *sketch, SketchedRoad road) {
  for (uint32_t i = 0; i < road.count && !failed(&sketch->error); i++) {
    Vec2 point = road.points[i];
    sketch->fault = (Vec3){point.x, point.y, 0};
    if (isnan(grid_height(sketch->grid, point.x, point.y)))
      fail(&sketch->error, "off-terrain", 0, "A point of road %u, at %.1f, %.1f, is off the terrain.", road.road + 1,
           point.x, point.y);
    if (i && xodr_vec2_length(xodr_vec2_subtract(point, road.points[i - 1])) < MIN_SPACING)
      fail(&sketch->error, "repeated-point", 0, "Road %u has the point %.1f, %.1f twice in a row. Delete one.",
           road.road + 1, point.x, point.y);
  }
}

// Where two ends meet, each gets one more control point, on their common tangent. This gives the way to the one after.
static Vec2 guide_at(SketchedRoad before, SketchedRoad after) {
  Vec2 in = xodr_vec2_subtract(after.points[0], before.points[before.count - 2]),
       out = xodr_vec2_subtract(after.points[1], after.points[0]);
  Vec2 tangent = xodr_vec2_unit(xodr_vec2_add(xodr_vec2_unit(in), xodr_vec2_unit(out)));
  return xodr_vec2_scale(tangent, lesser(xodr_vec2_length(in), xodr_vec2_length(out)) / 3);
}

void sketch_chain(Sketch *sketch, const SketchedRoad *roads, uint32_t count, bool is_closed) {
  xodr_error *error = &sketch->error;
  uint32_t first_cut = sketch->cuts.count;
  Spline spline = {0};
  for (uint32_t i = 0; i < count; i++) check_points(sketch, roads[i]);
  for (uint32_t i = 0; i < count && !failed(error); i++) {
    SketchedRoad road = roads[i];
    spline.count = 0;
    for (uint32_t j = 0; j < road.count; j++) {
      if (j + 1 == road.count && (is_closed || i + 1 < count))
        PUSH(error, spline, xodr_vec2_subtract(road.points[j], guide_at(road, roads[(i + 1) % count])));
      PUSH(error, spline, road.points[j]);
      if (!j && (is_closed || i))
        PUSH(error, spline, xodr_vec2_add(road.points[0], guide_at(roads[(i + count - 1) % count], road)));
    }
    for (uint32_t index = 0; !failed(error) && index + degree_of(&spline) < spline.count; index++) {
      Span span = span_of(&spline, index);
      span.road = road.road;
      if (!i && !index) add_cut(sketch, cut_at(sketch, &span, 0));
      if (failed(error)) break;
      span.s = sketch->cuts.items[sketch->cuts.count - 1].s;
      add_span(sketch, span);
    }
  }
  free(spline.items);
  PUSH(error, sketch->chains, (Chain){SINCE(sketch->cuts, first_cut), is_closed});
}
