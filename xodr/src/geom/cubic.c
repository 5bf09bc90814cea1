#include "geom/cubic.h"

#include <xodr/geometry.h>

#include "geom/vector.h"

static void include(Extremes *extremes, const Cubic *cubic, double s) {
  double value = cubic_value(cubic, s);
  if (value < extremes->min) {
    extremes->min = value;
    extremes->s_of_min = s;
  }
  extremes->max = greater(value, extremes->max);
}

Extremes cubic_extremes(const Cubic *cubic, double from, double to) {
  Extremes extremes = {INFINITY, -INFINITY, from};
  include(&extremes, cubic, from);
  include(&extremes, cubic, to);
  double discriminant = cubic->c * cubic->c - 3 * cubic->d * cubic->b;
  if (discriminant <= 0) return extremes;
  // This form of the roots stays exact as d goes to zero.
  double q = -(cubic->c + copysign(sqrt(discriminant), cubic->c));
  include(&extremes, cubic, clamp(cubic->s + cubic->b / q, from, to));
  if (cubic->d != 0) include(&extremes, cubic, clamp(cubic->s + q / (3 * cubic->d), from, to));
  return extremes;
}

static bool continues(const Cubic *earlier, const Cubic *later) {
  return later->a == cubic_value(earlier, later->s) && later->b == cubic_slope(earlier, later->s) &&
         2 * later->c == cubic_bend(earlier, later->s) && later->d == earlier->d;
}

Range profile_compact(Cubics *cubics, Range profile) {
  if (profile.count < 2) return profile;
  uint32_t kept = profile.first;
  for (uint32_t i = profile.first + 1; i < range_end(profile); i++) {
    if (!continues(&cubics->items[kept], &cubics->items[i])) cubics->items[++kept] = cubics->items[i];
  }
  cubics->count = kept + 1;
  return SINCE(*cubics, profile.first);
}

static Cubic piece_of(xodr_cubic cubic) { return (Cubic){0, cubic.a, cubic.b, cubic.c, cubic.d}; }

double xodr_cubic_value(xodr_cubic cubic, double x) {
  Cubic piece = piece_of(cubic);
  return cubic_value(&piece, x);
}

double xodr_cubic_slope(xodr_cubic cubic, double x) {
  Cubic piece = piece_of(cubic);
  return cubic_slope(&piece, x);
}

xodr_cubic xodr_cubic_shift(xodr_cubic cubic, double by) {
  Cubic piece = piece_of(cubic);
  return (xodr_cubic){cubic_value(&piece, -by), cubic_slope(&piece, -by), cubic_bend(&piece, -by) / 2, cubic.d};
}

xodr_cubic xodr_cubic_sum(xodr_cubic first, xodr_cubic second) {
  return (xodr_cubic){first.a + second.a, first.b + second.b, first.c + second.c, first.d + second.d};
}

xodr_cubic xodr_cubic_scale(xodr_cubic cubic, double factor) {
  return (xodr_cubic){cubic.a * factor, cubic.b * factor, cubic.c * factor, cubic.d * factor};
}
