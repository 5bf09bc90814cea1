// The ground that the ego is about to cover, which the follower compares with everyone else's.
#pragma once

#include "sim/follower/pace.h"
#include "sim/follower/waypoints.h"

#define LINE_GAP 1.0 // The ego waits with its front this many metres before a stop line or a junction.

typedef struct {
  const Waypoint *points; // The first is the one nearest to the ego.
  Footprint boxes[MAX_SIGHT]; // The ego takes up one at each waypoint, with a margin. The first is where it is now.
  int count;
  double along, speed; // These are the ego's. The speed is never negative.
} Outlook;

void look_ahead(const Simulation *sim, Outlook *outlook);

// Returns how far the ego must drive to be at a waypoint.
static inline double metres_to(const Outlook *outlook, int index) {
  return index ? outlook->points[index].along - outlook->along : 0;
}

// Returns how far the ego may drive, if it is to wait before something that is at this `along`.
static inline double room_before(const Outlook *outlook, double along) {
  return along - outlook->along - outlook->boxes->half_length - LINE_GAP;
}

// The ego's boxes from `first` to `last` touch something. If none does, `first` is negative, and that thing can move by
// `clearance` metres before one will.
typedef struct {
  int first, last;
  double clearance;
} Touch;

// Finds the first run of boxes that touch a body, among this many.
Touch find_touch(const Outlook *outlook, int count, const Footprint *body);
// Returns how far the ego can drive before it touches the body, which its box with this index is the first to do.
double gap_to_touch(const Outlook *outlook, int index, const Footprint *body);

// A run of waypoints through junctions, between which there is no room to wait.
typedef struct {
  int entry, exit; // `exit` is the first beyond. `entry` is 0 for an ego that is inside, and negative if there is none.
} JunctionRun;

// Returns the first run that ends beyond this waypoint.
JunctionRun junction_run_after(const Outlook *outlook, int index);
// Returns how far the ego may drive, if it is to wait before a run. That is NaN if it can no longer stop there.
double room_before_run(const Simulation *sim, const Outlook *outlook, JunctionRun run);
