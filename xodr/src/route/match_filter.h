// Carries what is known of a vehicle's lane from one fix to the next.
//
// A receiver's error is mostly a bias that drifts slowly, so a hundred fixes beside a lane say little more than one.
// Each hypothesis about the lane therefore has a Kalman filter for the bias that it implies, and a fix is scored by how
// well that filter foresaw it. A sideways move is then weighed as a drift against a lane change, and a bend shows the
// bias along the road. Hypotheses that meet on one way in one manoeuvre are merged, as in a second-order generalised
// pseudo-Bayesian filter.
#pragma once

#include "route/estimate.h"
#include "route/match_model.h"

enum { MAX_HYPOTHESES = 40 };

// A lane change is leaving until the vehicle crosses the border, and then arriving.
typedef enum { KEEPING, LEAVING_RIGHT, LEAVING_LEFT, ARRIVING_RIGHT, ARRIVING_LEFT, PHASE_COUNT } Phase;

typedef struct {
  Estimate estimate; // It holds the bias, and the vehicle's offset and speed to the left of the centre line.
  double weight; // This is its probability.
  double s, width; // The vehicle is here once the bias is taken off.
  double unfinished; // The chance that it has not passed the way's end, which `weight` includes already.
  Way way;
  uint8_t candidate, phase;
  bool took_stray; // Whether it explains the last fix as a stray one.
  bool is_break; // Whether it most likely began with the last fix.
} Hypothesis;

// It starts zeroed, and owns no memory.
typedef struct {
  xodr_fix fix; // This is the last one.
  Vec2 step, stride; // These are the move to that fix, and the mean of the recent moves.
  double white_share; // The part of a fix's variance that is independent of the fix before.
  uint32_t fix_count, count;
  Hypothesis items[MAX_HYPOTHESES];
} Belief;

// The chance that a hypothesis came from each of those before it. The last entry is for a break.
typedef float Origins[MAX_HYPOTHESES + 1];

// Returns the `white_share` that the first of these completed fixes show. A belief may start from that.
double measure_white_share(const xodr_fix *fixes, uint32_t count);
// Writes the belief after a completed fix with at least one candidate. `break_score` is for a jump that the lanes do
// not explain. `origins` gets a row for each hypothesis, and may be NULL.
void filter_fix(const Map *map, const Belief *before, const xodr_fix *fix, const Candidate *candidates, uint32_t count,
                double break_score, Belief *after, Origins *origins);
