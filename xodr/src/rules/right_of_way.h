// Decides which of two movements through a junction gives way.
#pragma once

#include "route/junction_parts.h"
#include "route/ways.h"

// What the signs before a junction tell a movement, from the least right to the most.
typedef enum { STANDING_GIVES_WAY, STANDING_UNSIGNED, STANDING_PRIORITY } Standing;

// A way through a junction, from one lane outside to another.
typedef struct {
  Way first; // Its first way in the junction. A road that runs through the junction has only this one.
  Way entry, exit; // The ways before and after the junction, or NONE.
  double entry_s; // It comes in here, on `first`.
  Vec3 start;
  double heading, turn; // It comes in with this heading, and turns by this much to the left.
  bool is_through; // Its road is not cut at the junction.
  Standing standing;
  bool has_light, is_all_way;
} Movement;

// Sets the last three members from the signs on the way in.
void read_signs(const Map *map, Movement *movement);

// Returns which of the two gives way, 0 or 1, or -1 where lights decide or neither must. `driven` is how far each has
// come through the junction when they meet.
int who_yields(const Map *map, const Junction *junction, const Movement *const pair[2], const double driven[2]);
