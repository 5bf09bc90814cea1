// The hidden Markov model behind trace matching, after Newson and Krumm (2009), on lanes instead of roads.
// All scores are natural logarithms of likelihoods.
#pragma once

#include <xodr/match.h>

#include "route/permissions.h"

enum { MAX_CANDIDATES = 24, MAX_REACHED = 256 };

typedef struct {
  xodr_match match;
  Way way;
  double score; // of the fix, given this way
} Candidate;

// A way that can be reached from a candidate.
typedef struct {
  Way way;
  uint32_t parent; // NONE for the candidate's own
  double s, distance; // the distance travelled on arriving at that s
  double score; // of the branches and lane changes on the way
  uint8_t changes;
} Reached;

typedef struct {
  Reached items[MAX_REACHED];
  uint32_t count;
  double movement, spread; // the distance between the two fixes, and how far the travelled one may differ
} Reach;

// The score of a jump that the lanes do not explain.
#define BREAK_SCORE (-30.0)

// Copies a caller's fix, and fills in what it leaves to the defaults. Fails for a fix that is not finite.
bool complete_fix(xodr_error *error, const xodr_fix *given, xodr_fix *fix);
// Writes the ways near a completed fix, at most MAX_CANDIDATES, and returns their number.
uint32_t find_candidates(const Map *map, const xodr_fix *fix, Candidate *candidates);
void explore(const Map *map, const Candidate *from, const xodr_fix *before, const xodr_fix *after, Reach *reach);
// The score of moving to a candidate. Sets `via` to the entry that leads there, or to NONE for a break.
double transition_score(const Map *map, const Reach *reach, const Candidate *to, uint32_t *via);
// The share of `weights` that lies on the chosen candidate's lane, or on one just before or after it.
double confidence_in(const Map *map, const Candidate *candidates, const double *weights, uint32_t count,
                     uint32_t chosen);

// Scales weights to sum to one, and returns the index of the largest.
uint32_t normalise_weights(double *weights, uint32_t count);
// Multiplies each weight by its candidate's likelihood. That is taken relative to the best candidate's, so that a fix
// far from every lane does not underflow.
void weigh_by_fix(const Candidate *candidates, uint32_t count, double *weights);
