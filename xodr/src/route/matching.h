// Matches noisy fixes to lanes: one by one for a live vehicle, or a whole trace at once.
#pragma once

#include "query/anchors.h"
#include "route/match_model.h"

// The key is 0 where no lane is near.
typedef struct {
  xodr_match match;
  double confidence; // from 0 to 1
} Matched;

// What a live matcher remembers. It holds no pointers; zero it to start afresh.
typedef struct {
  uint32_t count;
  TraceFix fix;
  Candidate candidates[MAX_CANDIDATES];
  double weights[MAX_CANDIDATES]; // probabilities
} LiveMatcher;

// The forward algorithm: the likeliest lane, given all fixes so far.
Matched match_live(const Map *map, LiveMatcher *matcher, const TraceFix *fix);
// Viterbi: the likeliest sequence. Fills one result for each fix. `lanes` gets every lane that was driven, each linked
// to or beside the one before it, with a 0 wherever the trace jumps.
void match_trace(const Map *map, xodr_error *error, const TraceFix *fixes, uint32_t count, Matched *results,
                 Keys *lanes);
