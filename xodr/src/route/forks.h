// Says which way a branch leads from a junction or a fork, as a driver would put it.
#pragma once

#include "route/ways.h"

static inline bool is_in_junction(const Map *map, Way way) { return way_road(map, way)->junction != NONE; }

// Returns the first way past the junction, which is the way itself if it lies in none.
Way way_out(const Map *map, Way way);
bool is_exit_lane(const Map *map, Way way);

// Adds the turn along a stretch of a way to `turn`, in radians to the left. `heading` is that before the stretch, and
// becomes that after it. A single difference of headings would wrap in a U-turn.
void add_turn(const Map *map, Way way, double from, double to, double *heading, double *turn);

typedef struct {
  xodr_arrow direction;
  bool is_exit; // It enters an exit lane, or is the lesser branch of a fork.
} Bearing;

// Names a branch that leaves `from` by way of `first`, turns by this much, and comes out on `out`.
Bearing branch_bearing(const Map *map, Way from, Way first, Way out, double turn);
