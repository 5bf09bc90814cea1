// Compares the lanes of one road in its two versions.
#pragma once

#include "compare/comparison.h"

// These are the values of s between which nothing about a road starts or ends, in either version. They rise.
typedef ARRAY(double) Cuts;

// Each stretch is sampled at this many places, which is more than a cubic needs.
enum { STRETCH_SAMPLES = 7 };

// Returns a place within a stretch. None lies on its ends, where a record may give way to another.
static inline double sample_at(double from, double to, int index) {
  const double margin = 1e-6;
  return mix(from + margin, to - margin, index / (STRETCH_SAMPLES - 1.0));
}

// With `has_moved`, the whole road is known to lie elsewhere, and its lanes are not each reported for that.
void compare_lanes(Comparison *comparison, const uint32_t roads[2], const Cuts *cuts, bool has_moved);
