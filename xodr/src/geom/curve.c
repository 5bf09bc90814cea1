#include "geom/curve.h"

#include "geom/pairs.h"

#define MAX_TURN 2000.0 // radians in one curve
#define MAX_STRETCH 1000.0
#define SPIRAL_STEP_TURN 0.5 // radians between knots; the series then converges to 1e-15
#define LENGTH_ERROR 1e-9 // metres in one span between knots
enum { SPIRAL_TERMS = 14, MIN_POLY_DEPTH = 2, MAX_POLY_DEPTH = 12 };

double curve_max_curvature(const Curve *curve) {
  if (curve->kind != CURVE_ARC && curve->kind != CURVE_SPIRAL) return 0;
  return greater(fabs(curve->curvature), fabs(curve->curvature + curve->curvature_rate * curve->length));
}

static Pose arc_pose(double curvature, double distance) {
  double half = curvature * distance / 2;
  Vec2 halfway = direction_of(half);
  double sine = halfway.y, cosine = halfway.x;
  double chord = fabs(half) < 1e-9 ? distance : distance * sine / half;
  return (Pose){{chord * cosine, chord * sine}, {1 - 2 * sine * sine, 2 * sine * cosine}, curvature};
}

// The direction f = exp(i(k u + rate u^2 / 2)) obeys f' = i(k + rate u) f, which gives its Taylor series by recurrence.
static Pose spiral_step(const Knot *from, double curvature, double rate, double step) {
  Pair term = {from->spiral.direction.x, from->spiral.direction.y}, previous = {0}, direction = term, mean = term;
  double first = curvature * step, second = rate * step * step;
#pragma GCC unroll 16
  for (int n = 1; n < SPIRAL_TERMS; n++) {
    Pair sum = first * term + second * previous;
    previous = term;
    term = (Pair){sum[1], sum[0]} / (Pair){-n, n};
    direction += term;
    mean += term / (n + 1.0);
  }
  Vec2 start = from->spiral.position;
  return (Pose){
      {start.x + mean[0] * step, start.y + mean[1] * step}, {direction[0], direction[1]}, curvature + rate * step};
}

static void add_spiral_knots(xodr_error *error, const Curve *curve, Knots *knots) {
  double turn = greater(curve_max_curvature(curve), 2 * sqrt(fabs(curve->curvature_rate))) * curve->length;
  uint32_t spans = (uint32_t)(turn / SPIRAL_STEP_TURN) + 1;
  double step = curve->length / spans;
  Knot knot = {.spiral = {{0, 0}, {1, 0}}};
  for (uint32_t i = 0; i <= spans; i++) {
    PUSH(error, *knots, knot);
    Pose next = spiral_step(&knot, curve->curvature + curve->curvature_rate * step * i, curve->curvature_rate, step);
    knot = (Knot){.spiral = {next.position, next.direction}};
  }
}

static Pose spiral_pose(const Curve *curve, const Knots *knots, double distance) {
  double step = curve->length / (curve->knots.count - 1), nearest = rint(distance / step);
  const Knot *knot = &knots->items[curve->knots.first + (uint32_t)nearest];
  double curvature = curve->curvature + curve->curvature_rate * nearest * step;
  return spiral_step(knot, curvature, curve->curvature_rate, distance - nearest * step);
}

static double poly_speed(const Curve *curve, double p) {
  return norm2(cubic_slope(&curve->u, p), cubic_slope(&curve->v, p));
}

// Returns the speeds at two parameters.
static inline Pair poly_speeds(const Curve *curve, Pair p) {
  Pair du = curve->u.b + p * (2 * curve->u.c + p * 3 * curve->u.d),
       dv = curve->v.b + p * (2 * curve->v.c + p * 3 * curve->v.d);
  return pair_root(du * du + dv * dv);
}

// Five-point Gauss-Legendre quadrature. The result's second half is the speed at `to`, which comes at no cost.
static inline Pair length_and_speed(const Curve *curve, double from, double to) {
  double middle = (from + to) / 2, half = (to - from) / 2;
  Pair sides = {-half, half}, inner = poly_speeds(curve, (Pair){middle, to});
  Pair near = poly_speeds(curve, middle + 0.5384693101056831 * sides),
       far = poly_speeds(curve, middle + 0.906179845938664 * sides);
  return (Pair){half * (0.5688888888888889 * inner[0] + 0.4786286704993665 * (near[0] + near[1]) +
                        0.2369268850561891 * (far[0] + far[1])),
                inner[1]};
}

__attribute__((noinline)) static double poly_length(const Curve *curve, double from, double to) {
  return length_and_speed(curve, from, to)[0];
}

// Appends the knots after `from`, up to the parameter `to`, and gives the last.
static Knot add_poly_knots(xodr_error *error, const Curve *curve, Knots *knots, Knot from, double to, int depth) {
  double p = from.poly.parameter, middle = (p + to) / 2, whole = poly_length(curve, p, to);
  double halves = poly_length(curve, p, middle) + poly_length(curve, middle, to);
  if (depth < MIN_POLY_DEPTH ||
      (depth < MAX_POLY_DEPTH && fabs(whole - halves) > LENGTH_ERROR * greater(1, whole / 1000))) {
    return add_poly_knots(error, curve, knots, add_poly_knots(error, curve, knots, from, middle, depth + 1), to,
                          depth + 1);
  }
  Knot end = {.poly = {from.poly.distance + whole, to}};
  PUSH(error, *knots, end);
  return end;
}

// Halley's method, held inside the span by bisection, because the speed may fall to zero. It starts from the cubic that
// has the span's speeds at its ends, and so one step is nearly always enough.
static double poly_parameter(const Curve *curve, const Knots *knots, double distance) {
  const Knot *knot =
      &knots->items[FIND_RECORD(*knots, ((Range){curve->knots.first, curve->knots.count - 1}), distance)];
  double start = knot->poly.parameter, low = start, high = knot[1].poly.parameter;
  double wanted = distance - knot->poly.distance, span = knot[1].poly.distance - knot->poly.distance;
  double share = span > 0 ? lesser(wanted / span, 1) : 0;
  // These are the cubic's slopes, less the chord's. Up to the limit, it keeps rising.
  Pair slopes =
      pair_lesser(span / (high - low) / pair_greater(poly_speeds(curve, (Pair){low, high}), twice(1e-30)), twice(3)) -
      1;
  double p = mix(low, high, share + share * (1 - share) * ((1 - share) * slopes[0] - share * slopes[1]));
  for (int i = 0; i < 50; i++) {
    Pair found = length_and_speed(curve, start, p);
    double excess = found[0] - wanted, speed = found[1];
    if (fabs(excess) < LENGTH_ERROR) break;
    if (excess > 0) high = p;
    else low = p;
    // This is the speed times its own slope.
    double gain =
        cubic_slope(&curve->u, p) * cubic_bend(&curve->u, p) + cubic_slope(&curve->v, p) * cubic_bend(&curve->v, p);
    double next = p - excess * speed * speed / (speed * speed * speed - excess * gain / 2);
    p = next > low && next < high ? next : (low + high) / 2;
  }
  return p;
}

static Pose poly_pose(const Curve *curve, const Knots *knots, double distance) {
  double p = poly_parameter(curve, knots, distance * curve->stretch);
  Vec2 position = {cubic_value(&curve->u, p), cubic_value(&curve->v, p)};
  // Where the speed is zero, as at an end with bU = bV = 0, the direction is the limit from inside.
  if (poly_speed(curve, p) < 1e-9) p += (p < curve->parameter_end / 2 ? 1e-6 : -1e-6) * curve->parameter_end;
  double du = cubic_slope(&curve->u, p), dv = cubic_slope(&curve->v, p), speed = norm2(du, dv);
  if (speed < 1e-30) return (Pose){position, {1, 0}, 0};
  double curvature = (du * cubic_bend(&curve->v, p) - dv * cubic_bend(&curve->u, p)) / (speed * speed * speed);
  return (Pose){position, {du / speed, dv / speed}, curvature};
}

static bool prepare_poly(xodr_error *error, Curve *curve, Knots *knots) {
  if (!(poly_length(curve, 0, curve->parameter_end) <= MAX_STRETCH * greater(curve->length, 1))) return false;
  Knot start = {.poly = {0, 0}};
  PUSH(error, *knots, start);
  double length = add_poly_knots(error, curve, knots, start, curve->parameter_end, 0).poly.distance;
  // A poly3 ends where its length runs out, which is at u = length at the latest.
  curve->stretch = curve->kind == CURVE_POLY3 ? 1 : length / curve->length;
  return length > 0;
}

bool curve_prepare(xodr_error *error, Curve *curve, Knots *knots) {
  if (!(curve_max_curvature(curve) * curve->length <= MAX_TURN)) return false;
  uint32_t first = knots->count;
  if (curve->kind == CURVE_SPIRAL) add_spiral_knots(error, curve, knots);
  bool usable = curve->kind < CURVE_POLY3 || prepare_poly(error, curve, knots);
  curve->knots = SINCE(*knots, first);
  return usable && !failed(error);
}

Pose curve_pose(const Curve *curve, const Knots *knots, double s) {
  double distance = clamp(s - curve->s, 0, curve->length), beyond = s - curve->s - distance;
  Pose local = {{distance, 0}, {1, 0}, 0};
  if (curve->kind == CURVE_ARC) local = arc_pose(curve->curvature, distance);
  else if (curve->kind == CURVE_SPIRAL) local = spiral_pose(curve, knots, distance);
  else if (curve->kind != CURVE_LINE) local = poly_pose(curve, knots, distance);
  Vec2 direction = rotate2(local.direction, curve->direction), offset = rotate2(local.position, curve->direction);
  Vec2 position = {curve->start.x + offset.x + beyond * direction.x, curve->start.y + offset.y + beyond * direction.y};
  return (Pose){position, direction, local.curvature};
}
