// The states and moves of the hidden Markov model behind matching, after Newson and Krumm (2009), on lanes instead of
// roads. All scores are natural logarithms of likelihoods.
#pragma once

#include <xodr/match.h>

#include "route/permissions.h"

enum { MAX_CANDIDATES = 32, MAX_REACHED = 256 };

#define WANDER 0.2 // Drivers stray this many metres from the centre, as a standard deviation.

// A point on a way's centre line. It may lie beyond the way's ends, on the tangent there.
typedef struct {
  double s, width;
  Vec2 centre, ahead;
} Foot;

// A way near a fix.
typedef struct {
  xodr_match match;
  Way way;
  Foot foot;
  double deviations; // The fix is this many standard deviations from the centre line.
  double height_score;
  double score; // This is for the fix's place, heading and height, if nothing else is known.
} Candidate;

// A way that can be reached from a place.
typedef struct {
  Way way;
  uint32_t parent; // It is NONE for the place's own way.
  double s, distance; // The distance has been travelled on arriving at that s.
  double score; // This is for the branches and the solid lines on the way.
  uint8_t changes;
  int8_t shift; // The changes lead this many lanes to the left.
  bool is_onward; // Whether it lies past the end of the place's own way.
} Reached;

typedef struct {
  Reached items[MAX_REACHED];
  uint32_t count;
  double movement, spread; // These are the distance between the two fixes, and how far the travelled one may differ.
} Reach;

// Copies a caller's fix, and fills in what it leaves to the defaults. Fails for a fix that is not finite.
bool complete_fix(xodr_error *error, const xodr_fix *given, xodr_fix *fix);
// Is Gaussian up to three deviations, and then has a long tail.
double error_score(double deviations);
// Scores a fix's heading against a way's direction. It is 0 for a fix without one.
double heading_score(const xodr_fix *fix, Vec2 ahead);
// Writes the ways near a completed fix, at most MAX_CANDIDATES, and returns their number.
uint32_t find_candidates(const Map *map, const xodr_fix *fix, Candidate *candidates);
// Returns the foot on the candidate's way of a point near its fix.
Foot foot_of(const Map *map, const Candidate *candidate, Vec2 point);

// Lists the ways that a vehicle at `s` on `way` may have reached between two fixes.
void explore(const Map *map, Way way, double s, const xodr_fix *before, const xodr_fix *after, Reach *reach);
// Scores the move to `s` on a way that was reached, apart from the cost of changing lanes.
double move_score(const Map *map, const Reach *reach, const Reached *via, double s);
// Returns the best entry for a move to `s` on `way`, where each lane change scores `change_score`. It may be NULL.
const Reached *best_move(const Map *map, const Reach *reach, Way way, double s, double change_score);

// Returns the share of `weights` that lies on the chosen candidate's lane, or on one just before or after it.
double confidence_in(const Map *map, const Candidate *candidates, const double *weights, uint32_t count,
                     uint32_t chosen);
