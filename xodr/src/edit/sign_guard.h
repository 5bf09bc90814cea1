// Speed signs outrank records, and a road that gains a limit ends the signs that lead into it. So an edit of limits
// notes what the map must report wherever a sign holds, and compares afterwards.
#pragma once

#include "edit/stretch.h"

typedef struct {
  const char *road, *sign;
  int32_t lane, direction;
  double s, limit;
} Probe;

// It has the members of an ARRAY. Its owner frees the items.
typedef struct {
  Probe *items;
  uint32_t count, capacity;
  Element road; // The probes are of the roads that are joined to this one, or with NONE, of the whole map.
} Probes;

// It adds none where no sign can reach the road.
void plan_probes(Document *document, const Stretch *stretch, double limit, Probes *probes);
// Applies what is staged, and fails if a probe finds another limit.
void check_probes(Document *document, const Probes *probes);
