// Matches a live vehicle fix by fix, with the forward algorithm.
#include <xodr/unstable/copy.h>

#include "route/match_model.h"

// A jump scores higher here than in a trace, since a vehicle that is put somewhere else must be found within a few
// fixes.
#define LIVE_BREAK_SCORE (-16.0)
#define FORK_HOLD 2.5 // For this many metres past a fork, the lane before it may still be the answer.
#define SURE_OF_BRANCH 0.8 // With this probability, a branch is the answer at once.

// The last fix that was near a lane, and the probability of each way there.
struct xodr_matcher {
  const Map *map;
  uint32_t count;
  xodr_fix fix;
  Candidate candidates[MAX_CANDIDATES];
  double weights[MAX_CANDIDATES];
};

xodr_matcher *xodr_matcher_create(const xodr_map *map) {
  xodr_matcher *matcher = calloc(1, sizeof *matcher);
  if (matcher) matcher->map = map;
  return matcher;
}

void xodr_matcher_free(xodr_matcher *matcher) { free(matcher); }

void xodr_matcher_reset(xodr_matcher *matcher) { matcher->count = 0; }

uint32_t xodr_matcher_size(void) { return sizeof(xodr_matcher); }

// Just past a fork the branches cannot be told apart. Until they can, for a short way, the lane before it is the
// answer.
static uint32_t hold_before_fork(const Map *map, const xodr_matcher *matcher, uint32_t best) {
  const Candidate *branch = &matcher->candidates[best];
  if (matcher->weights[best] > SURE_OF_BRANCH || fabs(branch->match.s - way_entry(map, branch->way)) > FORK_HOLD)
    return best;
  for (uint32_t i = 0; i < matcher->count; i++) {
    uint32_t branches = 0;
    bool leads_there = false;
    FOR_DEPARTURES(passage, map, matcher->candidates[i].way) {
      branches++;
      leads_there = leads_there || passage->to == branch->way;
    }
    if (leads_there && branches > 1) return i;
  }
  return best;
}

static xodr_matched_fix match_next(xodr_matcher *matcher, const xodr_fix *fix) {
  const Map *map = matcher->map;
  xodr_matcher next = {.map = map, .fix = *fix};
  next.count = find_candidates(map, fix, next.candidates);
  // What it knew stays, in case this fix is a stray one.
  if (!next.count) return (xodr_matched_fix){0};
  for (uint32_t i = 0; i < next.count; i++) next.weights[i] = exp(LIVE_BREAK_SCORE);
  for (uint32_t from = 0; from < matcher->count; from++) {
    if (matcher->weights[from] < exp(LIVE_BREAK_SCORE)) continue;
    Reach reach;
    uint32_t via = NONE;
    explore(map, &matcher->candidates[from], &matcher->fix, fix, &reach);
    for (uint32_t to = 0; to < next.count; to++)
      next.weights[to] += matcher->weights[from] * exp(transition_score(map, &reach, &next.candidates[to], &via));
  }
  weigh_by_fix(next.candidates, next.count, next.weights);
  uint32_t best = hold_before_fork(map, &next, normalise_weights(next.weights, next.count));
  *matcher = next;
  return (xodr_matched_fix){next.candidates[best].match,
                            confidence_in(map, next.candidates, next.weights, next.count, best)};
}

bool xodr_matcher_update(xodr_matcher *matcher, const xodr_fix *fix, xodr_matched_fix *out, xodr_error *error) {
  xodr_fix completed;
  if (!complete_fix(CLEARED(error), fix, &completed)) return false;
  *out = match_next(matcher, &completed);
  return true;
}
