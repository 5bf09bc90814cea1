// Vectors and boxes, in doubles.
#pragma once

#include <math.h>
#include <xodr/vector.h>

#define PI 3.14159265358979323846

typedef xodr_point Vec3;
typedef xodr_vec2 Vec2;
typedef xodr_bounds Box;

// Unlike fmin and fmax, these compile to one instruction. A NaN in `a` gives `b`.
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double value, double low, double high) { return lesser(greater(value, low), high); }
static inline double mix(double a, double b, double share) { return a + (b - a) * share; }
static inline double or_else(double value, double fallback) { return isnan(value) ? fallback : value; }
static inline double norm2(double x, double y) { return sqrt(x * x + y * y); }

// Into (-pi, pi].
static inline double wrap_angle(double angle) {
  double wrapped = angle - 2 * PI * rint(angle / (2 * PI));
  return wrapped <= -PI ? wrapped + 2 * PI : lesser(wrapped, PI);
}

// The cosine and sine. Most angles here are small, and for those a short series is exact to the last bit or two.
static inline Vec2 direction_of(double angle) {
  double square = angle * angle;
  if (square > 0.01) return (Vec2){cos(angle), sin(angle)};
  return (Vec2){
      1 + square * (-1.0 / 2 + square * (1.0 / 24 + square * (-1.0 / 720 + square * (1.0 / 40320)))),
      angle * (1 + square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square * (1.0 / 362880)))))};
}

// Turns `v` by the angle of the unit vector `by`.
static inline Vec2 rotate2(Vec2 v, Vec2 by) { return (Vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x}; }

static inline Vec3 add(Vec3 a, Vec3 b) { return xodr_add(a, b); }
static inline Vec3 subtract(Vec3 a, Vec3 b) { return xodr_subtract(a, b); }
static inline Vec3 scaled(Vec3 v, double by) { return xodr_scale(v, by); }
static inline Vec3 moved(Vec3 from, Vec3 direction, double by) { return add(from, scaled(direction, by)); }
static inline Vec3 raised(Vec3 point, double by) { return (Vec3){point.x, point.y, point.z + by}; }
static inline Vec3 between(Vec3 a, Vec3 b, double share) { return moved(a, subtract(b, a), share); }
static inline double dot(Vec3 a, Vec3 b) { return xodr_dot(a, b); }
static inline double norm(Vec3 v) { return xodr_length(v); }
static inline double plan_distance(Vec3 a, Vec3 b) { return norm2(a.x - b.x, a.y - b.y); }
static inline bool is_finite_point(Vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }
static inline Vec3 cross(Vec3 a, Vec3 b) { return xodr_cross(a, b); }

// Straight up for a vector without length.
static inline Vec3 unit(Vec3 v) {
  double length = norm(v);
  return length > 1e-12 ? scaled(v, 1 / length) : (Vec3){0, 0, 1};
}

static inline Box empty_box(void) { return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}; }
static inline bool box_is_empty(const Box *box) { return box->min.x > box->max.x; }
static inline Vec3 box_centre(const Box *box) { return between(box->min, box->max, 0.5); }

static inline void box_include(Box *box, Vec3 p) {
  box->min = (Vec3){lesser(p.x, box->min.x), lesser(p.y, box->min.y), lesser(p.z, box->min.z)};
  box->max = (Vec3){greater(p.x, box->max.x), greater(p.y, box->max.y), greater(p.z, box->max.z)};
}

static inline void box_join(Box *box, const Box *other) {
  if (box_is_empty(other)) return;
  box_include(box, other->min);
  box_include(box, other->max);
}

static inline Box box_grown(const Box *box, double margin) {
  Vec3 by = {margin, margin, margin};
  return (Box){subtract(box->min, by), add(box->max, by)};
}

static inline bool boxes_overlap(const Box *a, const Box *b) {
  return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
         a->min.z <= b->max.z && b->min.z <= a->max.z;
}
