// Matches a whole trace at once. The filter runs forwards, and a pass backwards then weighs each of its hypotheses by
// what came later, and finds the unbroken path that is right at the most fixes.
#include "route/match_filter.h"

#define BREAK_SCORE (-30.0) // This is for a jump that the lanes do not explain.
#define MIN_ORIGIN 1e-6F // A link with less of a hypothesis's weight is not stored.
// A path gains at most 1 at a fix. It pays for a break, and for each factor of e by which a link is less than likely.
#define BREAK_COST 20.0
#define LIKELY_LINK 1e-3
#define UNLIKELY_LINK_COST 5.0
#define LISTED_CHANGE_SCORE (-6.0)

// One fix that has candidates.
typedef struct {
  uint32_t fix;
  Range states, links;
} Column;

// What the pass backwards needs of a hypothesis.
typedef struct {
  Way way;
  double s;
  float weight; // This is its probability, first given the earlier fixes, and then given all.
  uint8_t candidate;
  uint8_t next; // The best path goes on to this state of the next column.
  bool breaks; // Whether it does so by a break.
} State;

// The state `to` came with this chance from the state `from` of the column before, or by a break for MAX_HYPOTHESES.
typedef struct {
  uint8_t from, to;
  float chance;
} Origin;

typedef struct {
  const Map *map;
  xodr_error *error;
  xodr_fix *fixes; // The caller's fixes, with their defaults filled in.
  ARRAY(Column) columns;
  ARRAY(State) states;
  ARRAY(Origin) links;
  Belief beliefs[2]; // The columns take turns with these.
} Trellis;

static void add_column(Trellis *trellis, uint32_t fix) {
  Candidate candidates[MAX_CANDIDATES];
  uint32_t count = find_candidates(trellis->map, &trellis->fixes[fix], candidates);
  if (!count) return;
  Origins origins[MAX_HYPOTHESES];
  Belief *before = &trellis->beliefs[trellis->columns.count % 2],
         *after = &trellis->beliefs[1 - trellis->columns.count % 2];
  filter_fix(trellis->map, before, &trellis->fixes[fix], candidates, count, BREAK_SCORE, after, origins);
  uint32_t first_state = trellis->states.count, first_link = trellis->links.count;
  for (uint32_t to = 0; to < after->count; to++) {
    const Hypothesis *at = &after->items[to];
    PUSH(trellis->error, trellis->states, (State){at->way, at->s, (float)at->weight, at->candidate});
    for (uint32_t from = 0; from <= MAX_HYPOTHESES; from++) {
      if (origins[to][from] > MIN_ORIGIN)
        PUSH(trellis->error, trellis->links, (Origin){(uint8_t)from, (uint8_t)to, origins[to][from]});
    }
  }
  PUSH(trellis->error, trellis->columns,
       (Column){fix, SINCE(trellis->states, first_state), SINCE(trellis->links, first_link)});
}

// Adds to the gain of each state the probability of its way.
static void add_gains(const State *states, uint32_t count, double *gains) {
  double weights[MAX_CANDIDATES] = {0};
  for (uint32_t i = 0; i < count; i++) weights[states[i].candidate] += states[i].weight;
  for (uint32_t i = 0; i < count; i++) gains[i] += weights[states[i].candidate];
}

// Weighs the states before a column by its own, and turns the best gains from its states on into those from theirs.
static void step_back(Trellis *trellis, const Column *column, double *gains) {
  State *before = &trellis->states.items[column[-1].states.first];
  const State *after = &trellis->states.items[column->states.first];
  uint32_t count = column[-1].states.count;
  double weights[MAX_HYPOTHESES] = {0}, best[MAX_HYPOTHESES];
  for (uint32_t i = 0; i < count; i++) best[i] = -INFINITY;
  FOR_RANGE(i, column->links) {
    const Origin *link = &trellis->links.items[i];
    bool breaks = link->from == MAX_HYPOTHESES;
    double chance = (double)link->chance * after[link->to].weight;
    double gain = gains[link->to] - BREAK_COST * breaks;
    if (chance < LIKELY_LINK) gain += UNLIKELY_LINK_COST * log(greater(chance, 1e-30) / LIKELY_LINK);
    // A break may come from any state.
    Range origins = breaks ? (Range){0, count} : (Range){link->from, 1};
    FOR_RANGE(from, origins) {
      weights[from] += breaks ? chance * before[from].weight : chance;
      if (gain <= best[from]) continue;
      best[from] = gain;
      before[from].next = link->to;
      before[from].breaks = breaks;
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    before[i].weight = (float)weights[i];
    gains[i] = best[i];
  }
}

// Returns the state of the first column at which the best path starts.
static uint32_t choose_path(Trellis *trellis) {
  double gains[MAX_HYPOTHESES] = {0};
  for (uint32_t index = trellis->columns.count; index-- > 0;) {
    const Column *column = &trellis->columns.items[index];
    add_gains(&trellis->states.items[column->states.first], column->states.count, gains);
    if (index) step_back(trellis, column, gains);
  }
  uint32_t start = 0;
  for (uint32_t i = 1; i < trellis->columns.items[0].states.count; i++) {
    if (gains[i] > gains[start]) start = i;
  }
  return start;
}

// The candidates are found again, since keeping them would take most of the memory.
static xodr_matched_fix describe(const Trellis *trellis, const Column *column, const State *chosen) {
  Candidate candidates[MAX_CANDIDATES];
  double weights[MAX_CANDIDATES] = {0};
  uint32_t count = find_candidates(trellis->map, &trellis->fixes[column->fix], candidates);
  FOR_RANGE(i, column->states) weights[trellis->states.items[i].candidate] += trellis->states.items[i].weight;
  return (xodr_matched_fix){candidates[chosen->candidate].match,
                            confidence_in(trellis->map, candidates, weights, count, chosen->candidate)};
}

static void add_lanes_to(Trellis *trellis, const Reach *reach, const Reached *via, xodr_keys *lanes) {
  if (via->parent == NONE) return;
  add_lanes_to(trellis, reach, &reach->items[via->parent], lanes);
  PUSH(trellis->error, *lanes, way_key(via->way));
}

static void follow_path(Trellis *trellis, uint32_t start, xodr_matched_fix *results, xodr_keys *lanes) {
  const State *from = NULL;
  FOR_RANGE(i, SINCE(trellis->columns, 0)) {
    const Column *column = &trellis->columns.items[i];
    const State *to = &trellis->states.items[column->states.first + (i ? from->next : start)];
    results[column->fix] = describe(trellis, column, to);
    Reach reach;
    const Reached *via = NULL;
    if (i && !from->breaks) {
      explore(trellis->map, from->way, from->s, &trellis->fixes[column[-1].fix], &trellis->fixes[column->fix], &reach);
      via = best_move(trellis->map, &reach, to->way, to->s, LISTED_CHANGE_SCORE);
    }
    if (via) {
      add_lanes_to(trellis, &reach, via, lanes);
    } else {
      if (i) PUSH(trellis->error, *lanes, 0);
      PUSH(trellis->error, *lanes, way_key(to->way));
    }
    from = to;
  }
}

bool xodr_match_trace(const xodr_map *map, const xodr_fix *fixes, uint32_t fix_count, xodr_matched_fix *results,
                      xodr_keys *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  Trellis trellis = {map, error, calloc((size_t)fix_count + 1, sizeof *fixes)};
  if (!trellis.fixes) fail_out_of_memory(error);
  for (uint32_t i = 0; i < fix_count && !failed(error); i++) complete_fix(error, &fixes[i], &trellis.fixes[i]);
  if (!failed(error)) trellis.beliefs[0].white_share = measure_white_share(trellis.fixes, fix_count);
  for (uint32_t i = 0; i < fix_count && !failed(error); i++) {
    results[i] = (xodr_matched_fix){0};
    add_column(&trellis, i);
  }
  if (trellis.columns.count && !failed(error)) follow_path(&trellis, choose_path(&trellis), results, out);
  free(trellis.fixes);
  free(trellis.columns.items);
  free(trellis.states.items);
  free(trellis.links.items);
  return !failed(error);
}
