// The piecewise cubics that OpenDRIVE uses for every profile.
#pragma once

#include "base/array.h"

// a + b*ds + c*ds^2 + d*ds^3, where ds counts from `s`.
typedef struct {
  double s, a, b, c, d;
} Cubic;

typedef ARRAY(Cubic) Cubics;

typedef struct {
  double min, max;
  double s_of_min;
} Extremes;

static inline double cubic_value(const Cubic *cubic, double s) {
  double ds = s - cubic->s;
  return cubic->a + ds * (cubic->b + ds * (cubic->c + ds * cubic->d));
}

static inline double cubic_slope(const Cubic *cubic, double s) {
  double ds = s - cubic->s;
  return cubic->b + ds * (2 * cubic->c + ds * 3 * cubic->d);
}

static inline double cubic_bend(const Cubic *cubic, double s) { return 2 * cubic->c + 6 * cubic->d * (s - cubic->s); }

// The piece in force at `s`. Before the first piece the profile is zero.
static inline Cubic profile_piece(const Cubics *cubics, Range profile, double s) {
  uint32_t index = FIND_RECORD(*cubics, profile, s);
  return index == NONE ? (Cubic){0} : cubics->items[index];
}

// The same, but before the first piece the profile holds that piece's first value.
static inline Cubic held_profile_piece(const Cubics *cubics, Range profile, double s) {
  uint32_t index = FIND_RECORD(*cubics, profile, s);
  if (index != NONE) return cubics->items[index];
  return (Cubic){.a = profile.count ? cubics->items[profile.first].a : 0};
}

static inline double profile_value(const Cubics *cubics, Range profile, double s) {
  Cubic piece = profile_piece(cubics, profile, s);
  return cubic_value(&piece, s);
}

Extremes cubic_extremes(const Cubic *cubic, double from, double to);
// Removes the pieces that only repeat the one before. The profile must be the last in the array.
Range profile_compact(Cubics *cubics, Range profile);
