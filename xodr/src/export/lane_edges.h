// Says where lanes are cut for formats that lie on the globe.
#pragma once

#include "mesh/parts.h"

// An edge is at most this many metres long. One that is straight in degrees then stays within a millimetre of the
// straight one.
#define MAX_EDGE 100.0

static inline StationRules plan_rules(double tolerance) {
  StationRules rules = surface_rules(tolerance);
  rules.max_length = MAX_EDGE;
  return rules;
}
