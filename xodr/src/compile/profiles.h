// Sorts the profiles of a road's surface, and keeps every profile within bounds that geometry can work with.
#pragma once

#include "parse/records.h"

typedef struct {
  const char *element; // A diagnostic names this element, on this line.
  uint32_t line;
  double bound; // No value may be further from zero than this.
  double from, to; // Only this stretch of s is checked.
} ProfileCheck;

// Reports each piece that leaves the bound, and holds it constant. Returns the extremes of the result.
Extremes bound_profile(Records *records, Cubics *cubics, Range profile, ProfileCheck check);

// Completes the road's elevation and its lateral profile. The road's length must be final.
void compile_profiles(Records *records, Place place);
