#include "geom/cubic.h"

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
