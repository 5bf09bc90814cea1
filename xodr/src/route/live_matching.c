// Matches a live vehicle fix by fix, with the forward algorithm.
#include <xodr/unstable/copy.h>

#include "route/match_filter.h"

// A jump scores higher here than in a trace, since a vehicle that is put somewhere else must be found within a few
// fixes.
#define LIVE_BREAK_SCORE (-16.0)
#define FORK_HOLD 2.5 // For this many metres past a fork, the lane before it may still be the answer.
#define SURE_OF_BRANCH 0.8 // With this probability, a branch is the answer at once.
#define MAX_STRAY 25.0 // A fix that is more metres than this from its lane is a jump, and is followed at once.
#define SETTLED_FIXES 3 // Before there are this many, a jump is more likely a correction than a stray fix.
// Without a z, a lane is on another level if it is this much higher or lower, and this much more for each metre driven.
#define LEVEL_GAP 2.5
#define MAX_GRADE 0.12
#define SURE_OF_LEVEL 0.9

struct xodr_matcher {
  const Map *map;
  Vec2 given; // This is the last fix, whether or not it was believed.
  double height; // This is that of the last answer, or NaN if the answer may have been on the wrong level.
  bool has_doubted; // Whether the last fix was put aside as a stray one.
  Belief belief;
};

xodr_matcher *xodr_matcher_create(const xodr_map *map) {
  xodr_matcher *matcher = calloc(1, sizeof *matcher);
  if (matcher) matcher->map = map;
  return matcher;
}

void xodr_matcher_free(xodr_matcher *matcher) { free(matcher); }

void xodr_matcher_reset(xodr_matcher *matcher) { *matcher = (xodr_matcher){matcher->map}; }

uint32_t xodr_matcher_size(void) { return sizeof(xodr_matcher); }

// Finds the candidates, less those on a bridge over the vehicle or on a road under it.
static uint32_t find_on_level(const xodr_matcher *matcher, const xodr_fix *fix, Candidate *candidates) {
  uint32_t found = find_candidates(matcher->map, fix, candidates), count = 0;
  if (!matcher->belief.count || !isnan(fix->z) ||
      norm2(fix->x - matcher->given.x, fix->y - matcher->given.y) > MAX_STRAY)
    return found;
  double gap = LEVEL_GAP + MAX_GRADE * norm2(fix->x - matcher->belief.fix.x, fix->y - matcher->belief.fix.y);
  for (uint32_t i = 0; i < found; i++) {
    if (!(fabs(candidates[i].match.position.z - matcher->height) > gap)) candidates[count++] = candidates[i];
  }
  return count;
}

// Just past a fork the branches cannot be told apart. Until they can, for a short way, the lane before it is the
// answer.
static uint32_t hold_before_fork(const Map *map, const Candidate *candidates, const double *weights, uint32_t count,
                                 uint32_t best) {
  const Candidate *branch = &candidates[best];
  if (weights[best] > SURE_OF_BRANCH || fabs(branch->match.s - way_entry(map, branch->way)) > FORK_HOLD) return best;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t branches = 0;
    bool leads_there = false;
    FOR_DEPARTURES(passage, map, candidates[i].way) {
      branches++;
      leads_there = leads_there || passage->to == branch->way;
    }
    if (leads_there && branches > 1) return i;
  }
  return best;
}

static xodr_matched_fix answer(xodr_matcher *matcher, const Candidate *candidates, uint32_t count) {
  const Belief *belief = &matcher->belief;
  double weights[MAX_CANDIDATES] = {0}, on_level = 0;
  uint32_t best = 0;
  for (uint32_t i = 0; i < belief->count; i++) {
    uint32_t candidate = belief->items[i].candidate;
    weights[candidate] += belief->items[i].weight;
    if (weights[candidate] > weights[best]) best = candidate;
  }
  best = hold_before_fork(matcher->map, candidates, weights, count, best);
  double height = candidates[best].match.position.z;
  for (uint32_t i = 0; i < count; i++)
    on_level += weights[i] * (fabs(candidates[i].match.position.z - height) < LEVEL_GAP);
  matcher->height = on_level > SURE_OF_LEVEL ? height : NAN;
  return (xodr_matched_fix){candidates[best].match, confidence_in(matcher->map, candidates, weights, count, best)};
}

// Places a fix that nothing explains on the lane that the vehicle was following. The key is 0 if that is too far away.
static xodr_matched_fix place_stray(const xodr_matcher *matcher, const xodr_fix *fix) {
  const Hypothesis *from = &matcher->belief.items[0];
  xodr_fix wide = *fix;
  wide.max_distance = MAX_STRAY;
  Candidate candidates[MAX_CANDIDATES];
  uint32_t count = find_candidates(matcher->map, &wide, candidates);
  Reach reach;
  explore(matcher->map, from->way, from->s, &matcher->belief.fix, fix, &reach);
  xodr_matched_fix best = {0};
  for (uint32_t i = 0; i < count; i++) {
    const xodr_match *match = &candidates[i].match;
    const Reached *via = best_move(matcher->map, &reach, candidates[i].way, match->s, LIVE_BREAK_SCORE);
    if (!via || via->changes) continue;
    // It is as likely that the vehicle has jumped, and less is known the further the fix lies past the lane's end.
    double confidence = 0.5 * exp(via->score) / (1 + norm2(fix->x - match->position.x, fix->y - match->position.y));
    if (confidence > best.confidence) best = (xodr_matched_fix){*match, confidence};
  }
  return best;
}

static xodr_matched_fix match_next(xodr_matcher *matcher, const xodr_fix *fix) {
  Candidate candidates[MAX_CANDIDATES];
  uint32_t count = find_on_level(matcher, fix, candidates);
  bool may_doubt = !matcher->has_doubted && matcher->belief.fix_count >= SETTLED_FIXES && fix->accuracy > 0;
  matcher->given = (Vec2){fix->x, fix->y};
  matcher->has_doubted = true;
  // What it knew stays, in case this fix is a stray one.
  if (!count) return (xodr_matched_fix){0};
  Belief next;
  filter_fix(matcher->map, &matcher->belief, fix, candidates, count, LIVE_BREAK_SCORE, &next, NULL);
  if (may_doubt && (next.items[0].is_break || next.items[0].took_stray)) {
    xodr_matched_fix held = place_stray(matcher, fix);
    for (uint32_t i = 0; i < matcher->belief.count; i++) matcher->belief.items[i].took_stray = true;
    if (held.match.key) return held;
  }
  matcher->has_doubted = false;
  matcher->belief = next;
  return answer(matcher, candidates, count);
}

bool xodr_matcher_update(xodr_matcher *matcher, const xodr_fix *fix, xodr_matched_fix *out, xodr_error *error) {
  xodr_fix completed;
  if (!complete_fix(CLEARED(error), fix, &completed)) return false;
  *out = match_next(matcher, &completed);
  return true;
}
