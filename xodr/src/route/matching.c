#include "route/matching.h"

#include <string.h>

// A live vehicle that is put somewhere else must be found again within a few fixes.
#define LIVE_BREAK_SCORE (-16.0)
#define FORK_HOLD 2.5 // metres
#define SURE_OF_BRANCH 0.8

// Scales weights to sum to one, and gives the index of the largest.
static uint32_t normalise(double *weights, uint32_t count) {
  double sum = 0;
  uint32_t best = 0;
  for (uint32_t i = 0; i < count; i++) {
    sum += weights[i];
    if (weights[i] > weights[best]) best = i;
  }
  for (uint32_t i = 0; i < count; i++) weights[i] = sum > 0 ? weights[i] / sum : 1.0 / count;
  return best;
}

// Relative to the best candidate, so that a fix far from every lane does not underflow.
static void weigh_by_fix(const Candidate *candidates, uint32_t count, double *weights) {
  double best = -INFINITY;
  for (uint32_t i = 0; i < count; i++) best = greater(candidates[i].score, best);
  for (uint32_t i = 0; i < count; i++) weights[i] *= exp(candidates[i].score - best);
}

// Just past a fork the branches cannot be told apart. Until they can, for a short way, the lane before it is the
// answer.
static uint32_t hold_before_fork(const Map *map, const LiveMatcher *matcher, uint32_t best) {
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

Matched match_live(const Map *map, LiveMatcher *matcher, const TraceFix *fix) {
  LiveMatcher next = {.fix = *fix};
  next.count = find_candidates(map, fix, next.candidates);
  // What it knew stays, in case this fix is a stray one.
  if (!next.count) return (Matched){0};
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
  uint32_t best = hold_before_fork(map, &next, normalise(next.weights, next.count));
  *matcher = next;
  return (Matched){next.candidates[best].match, confidence_in(map, next.candidates, next.weights, next.count, best)};
}

// One fix that has candidates.
typedef struct {
  uint32_t fix, chosen;
  Range states; // in `candidates`, `paths` and `forward`
  uint32_t first_transition; // a row of scores for each state of the column before
} Column;

typedef struct {
  double score;
  uint32_t previous; // within the column before
} Path;

typedef struct {
  const Map *map;
  xodr_error *error;
  const TraceFix *fixes;
  ARRAY(Column) columns;
  ARRAY(Candidate) candidates;
  ARRAY(Path) paths;
  ARRAY(double) forward;
  ARRAY(float) transitions;
} Trellis;

static void link_columns(Trellis *trellis, const Column *before, const Column *column) {
  Path *paths = &trellis->paths.items[column->states.first];
  double *forward = &trellis->forward.items[column->states.first];
  for (uint32_t from = 0; from < before->states.count; from++) {
    Reach reach;
    uint32_t state = before->states.first + from, via = NONE;
    explore(trellis->map, &trellis->candidates.items[state], &trellis->fixes[before->fix], &trellis->fixes[column->fix],
            &reach);
    for (uint32_t to = 0; to < column->states.count; to++) {
      double score =
          transition_score(trellis->map, &reach, &trellis->candidates.items[column->states.first + to], &via);
      trellis->transitions.items[trellis->transitions.count++] = (float)score;
      forward[to] += trellis->forward.items[state] * exp(score);
      if (trellis->paths.items[state].score + score > paths[to].score)
        paths[to] = (Path){trellis->paths.items[state].score + score, from};
    }
  }
}

static void add_column(Trellis *trellis, uint32_t fix) {
  xodr_error *error = trellis->error;
  if (!RESERVE(error, trellis->candidates, MAX_CANDIDATES) || !RESERVE(error, trellis->paths, MAX_CANDIDATES) ||
      !RESERVE(error, trellis->forward, MAX_CANDIDATES) ||
      !RESERVE(error, trellis->transitions, (uint64_t)MAX_CANDIDATES * MAX_CANDIDATES))
    return;
  Candidate *candidates = &trellis->candidates.items[trellis->candidates.count];
  Column column = {fix,
                   0,
                   {trellis->candidates.count, find_candidates(trellis->map, &trellis->fixes[fix], candidates)},
                   trellis->transitions.count};
  if (!column.states.count) return;
  bool is_first = !trellis->columns.count;
  FOR_RANGE(i, column.states) {
    trellis->paths.items[i] = (Path){is_first ? 0 : -INFINITY, 0};
    trellis->forward.items[i] = is_first;
  }
  trellis->candidates.count = trellis->paths.count = trellis->forward.count = range_end(column.states);
  if (!is_first) link_columns(trellis, &trellis->columns.items[trellis->columns.count - 1], &column);
  FOR_RANGE(i, column.states) trellis->paths.items[i].score += trellis->candidates.items[i].score;
  weigh_by_fix(candidates, column.states.count, &trellis->forward.items[column.states.first]);
  normalise(&trellis->forward.items[column.states.first], column.states.count);
  PUSH(error, trellis->columns, column);
}

// Follows the best path back, and alongside runs the backward algorithm for the confidences.
static void choose_path(Trellis *trellis, Matched *results) {
  const Column *last = &trellis->columns.items[trellis->columns.count - 1];
  double backward[MAX_CANDIDATES] = {0}, weights[MAX_CANDIDATES] = {0};
  uint32_t chosen = 0;
  for (uint32_t i = 0; i < last->states.count; i++) {
    backward[i] = 1;
    if (trellis->paths.items[last->states.first + i].score > trellis->paths.items[last->states.first + chosen].score)
      chosen = i;
  }
  for (uint32_t index = trellis->columns.count; index-- > 0;) {
    Column *column = &trellis->columns.items[index];
    const Candidate *candidates = &trellis->candidates.items[column->states.first];
    uint32_t count = column->states.count, before = index ? column[-1].states.count : 0;
    for (uint32_t i = 0; i < count; i++) weights[i] = backward[i] * trellis->forward.items[column->states.first + i];
    results[column->fix] =
        (Matched){candidates[chosen].match, confidence_in(trellis->map, candidates, weights, count, chosen)};
    column->chosen = column->states.first + chosen;
    chosen = trellis->paths.items[column->chosen].previous;
    memcpy(weights, backward, sizeof weights);
    weigh_by_fix(candidates, count, weights);
    for (uint32_t from = 0; from < before; from++) {
      backward[from] = 0;
      for (uint32_t to = 0; to < count; to++)
        backward[from] +=
            weights[to] * exp((double)trellis->transitions.items[column->first_transition + from * count + to]);
    }
    normalise(backward, before);
  }
}

static void add_lanes_to(Trellis *trellis, const Reach *reach, uint32_t via, Keys *lanes) {
  if (reach->items[via].parent == NONE) return;
  add_lanes_to(trellis, reach, reach->items[via].parent, lanes);
  PUSH(trellis->error, *lanes, way_key(reach->items[via].way));
}

static void list_lanes(Trellis *trellis, Keys *lanes) {
  FOR_RANGE(i, SINCE(trellis->columns, 0)) {
    const Column *column = &trellis->columns.items[i];
    const Candidate *to = &trellis->candidates.items[column->chosen];
    Reach reach;
    uint32_t via = NONE;
    if (i) {
      explore(trellis->map, &trellis->candidates.items[column[-1].chosen], &trellis->fixes[column[-1].fix],
              &trellis->fixes[column->fix], &reach);
      transition_score(trellis->map, &reach, to, &via);
    }
    if (via != NONE) {
      add_lanes_to(trellis, &reach, via, lanes);
      continue;
    }
    if (i) PUSH(trellis->error, *lanes, 0);
    PUSH(trellis->error, *lanes, to->match.key);
  }
}

void match_trace(const Map *map, xodr_error *error, const TraceFix *fixes, uint32_t count, Matched *results,
                 Keys *lanes) {
  Trellis trellis = {map, error, fixes};
  lanes->count = 0;
  for (uint32_t i = 0; i < count && !failed(error); i++) {
    results[i] = (Matched){0};
    add_column(&trellis, i);
  }
  if (trellis.columns.count && !failed(error)) {
    choose_path(&trellis, results);
    list_lanes(&trellis, lanes);
  }
  free(trellis.columns.items);
  free(trellis.candidates.items);
  free(trellis.paths.items);
  free(trellis.forward.items);
  free(trellis.transitions.items);
}
