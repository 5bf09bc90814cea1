// Matches a whole trace at once, with Viterbi's algorithm.
#include <string.h>

#include "route/match_model.h"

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
  xodr_fix *fixes; // The caller's fixes, with their defaults filled in.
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
  normalise_weights(&trellis->forward.items[column.states.first], column.states.count);
  PUSH(error, trellis->columns, column);
}

// Follows the best path back, and alongside runs the backward algorithm for the confidences.
static void choose_path(Trellis *trellis, xodr_matched_fix *results) {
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
        (xodr_matched_fix){candidates[chosen].match, confidence_in(trellis->map, candidates, weights, count, chosen)};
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
    normalise_weights(backward, before);
  }
}

static void add_lanes_to(Trellis *trellis, const Reach *reach, uint32_t via, xodr_keys *lanes) {
  if (reach->items[via].parent == NONE) return;
  add_lanes_to(trellis, reach, reach->items[via].parent, lanes);
  PUSH(trellis->error, *lanes, way_key(reach->items[via].way));
}

static void list_lanes(Trellis *trellis, xodr_keys *lanes) {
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

bool xodr_match_trace(const xodr_map *map, const xodr_fix *fixes, uint32_t fix_count, xodr_matched_fix *results,
                      xodr_keys *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  Trellis trellis = {map, error, calloc((size_t)fix_count + 1, sizeof *fixes)};
  if (!trellis.fixes) fail_out_of_memory(error);
  for (uint32_t i = 0; i < fix_count && trellis.fixes && complete_fix(error, &fixes[i], &trellis.fixes[i]); i++) {
    results[i] = (xodr_matched_fix){0};
    add_column(&trellis, i);
  }
  if (trellis.columns.count && !failed(error)) {
    choose_path(&trellis, results);
    list_lanes(&trellis, out);
  }
  free(trellis.fixes);
  free(trellis.columns.items);
  free(trellis.candidates.items);
  free(trellis.paths.items);
  free(trellis.forward.items);
  free(trellis.transitions.items);
  return !failed(error);
}
