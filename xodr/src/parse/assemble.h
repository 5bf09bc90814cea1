// Turns what was read of one road into a sound part of the map: sorted, checked and repaired.
#pragma once

#include "parse/reader.h"

void assemble_road(Reader *reader);
// Moves the drafts into the map as the road's sections and lanes.
void assemble_lanes(Reader *reader);

typedef struct {
  const char *element;
  double bound; // of the value's size
  uint32_t line;
  double from, to;
} ProfileCheck;

// Flattens and reports each piece that leaves the bound. Gives the extremes of the result.
Extremes tame_profile(Reader *reader, Cubics *cubics, Range profile, ProfileCheck check);
