// Decides which things in two maps are the same thing, although ids may have been reused or renumbered.
#pragma once

#include "compare/comparison.h"

enum { PLACE_POINTS = 3 };

typedef struct {
  const char *id;
  const char *sort; // Things that have different ids are the same only if this is equal, and they lie in one place.
  xodr_point points[PLACE_POINTS]; // These say where it lies.
} Thing;

// Fills `partners` with each thing's index in the other map, or NONE. It pairs first those with the same id and place,
// then those in the same place, and then those with the same id. The caller frees both arrays.
void pair_things(Comparison *comparison, Thing (*describe)(const Map *map, uint32_t index), const uint32_t counts[2],
                 Indices partners[2]);
