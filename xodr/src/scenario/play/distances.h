// Measures from an entity to another, or to a position, in each of the standard's coordinate systems.
#pragma once

#include "scenario/play/run.h"

// What is measured to. `body` is NULL for a bare position.
typedef struct {
  Spot spot;
  const Body *body;
} Target;

// What two things cover along one axis, from the first one's reference point. Each is a point without freespace.
typedef struct {
  double own[2], other[2]; // Each has the lower end first.
  double other_cosine, own_cosine; // This share of each one's speed is along the axis.
} Spans;

// Returns the angle from the way that a body moves to the way that it faces, since one that is turned in its lane still
// goes along that. The body may be NULL.
double slip_of(const Run *run, const Body *body);

// The axes point ahead and to the left, as the body faces. Returns false where the coordinates do not reach the target,
// such as those of roads that are not joined.
bool measure_spans(Run *run, const Body *body, const Target *target, Measure measure, Spans *out);

// Returns the gap between two spans. It is negative if the other lies behind or to the right, and 0 if they overlap.
static inline double signed_gap(const Spans *spans) {
  return greater(spans->other[0] - spans->own[1], 0) - greater(spans->own[0] - spans->other[1], 0);
}

// Returns a distance of any kind, or NaN. It has the sign of signed_gap, and a Euclidean one that of the body's x axis.
double measure_distance(Run *run, const Body *body, const Target *target, Measure measure);
// Returns how far a body must go on along its trajectory or its lanes to come to a spot, which is negative once past
// it.
double distance_to_go(Run *run, const Body *body, const Spot *spot);
