// The lines at which vehicles stop for lights and signs. The traffic, the follower and the score all go by these.
//
// A line binds whoever drives over it in its direction, whichever lane the file names: the lanes through a junction
// overlap where they begin, and a file often names only one of them.
#pragma once

#include "geom/rtree.h"
#include "route/ways.h"

#define STOP_LINE_REACH 1.6 // A line reaches at least this many metres to each side of its lane's middle.
#define STOP_LINE_COSINE 0.85 // It binds a heading whose angle to its lane has at least this cosine.

typedef struct {
  Vec3 position; // It is in the middle of its lane.
  Vec2 direction; // This is the direction of travel.
  double reach; // It reaches this far to each side.
  Way way;
  double s;
  uint32_t signal; // This is an index into the map's signals.
  xodr_signal_kind kind; // It is a traffic light, a stop sign or a give-way sign.
  uint32_t users; // These road users must obey it.
} StopLine;

// The lines are in the order of their signals, and the tree's items are their indices.
typedef struct {
  ARRAY(StopLine) lines;
  RTree tree;
} StopLines;

// A light for cyclists alone looks like a pedestrian light, but it stops them as a traffic light does.
static inline bool is_cycle_light(const Signal *signal) {
  return signal->kind == XODR_SIGNAL_PEDESTRIAN_LIGHT && signal_users(signal) == CYCLES;
}

void find_stop_lines(const Map *map, xodr_error *error, StopLines *out);
void stop_lines_free(StopLines *lines);

// Returns the share of the straight way from one point to another at which that passes over the line, from above 0 up
// to 1. Returns NaN if it does not pass over it, or not in the line's direction.
double stop_line_crossing(const StopLine *line, Vec3 from, Vec3 to);
