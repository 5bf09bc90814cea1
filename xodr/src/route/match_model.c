#include "route/match_model.h"

#define WANDER 0.2 // metres: how far drivers stray from the centre, as a standard deviation
#define HEADING_NOISE 0.2 // radians
#define HEIGHT_SLACK 2.0 // a receiver sits above the road
#define CHANGE_SCORE (-6.0)
#define FORBIDDEN_CHANGE_SCORE (-10.0)
#define METRES_PER_CHANGE 15.0
#define USUAL_ACCURACY 0.5 // metres
#define MAX_ACCURACY 1000.0
// Unless a fix says otherwise, lanes count within this many accuracies of it, and at least within this many metres.
#define REACH_IN_ACCURACIES 4
#define MIN_REACH 5.0

xodr_fix xodr_fix_at(double x, double y) {
  return (xodr_fix){.x = x, .y = y, .z = NAN, .heading = NAN, .accuracy = USUAL_ACCURACY, .max_distance = NAN};
}

bool complete_fix(xodr_error *error, const xodr_fix *given, xodr_fix *fix) {
  *fix = *given;
  fix->accuracy = lesser(or_else(given->accuracy, USUAL_ACCURACY), MAX_ACCURACY);
  fix->max_distance = or_else(given->max_distance, greater(REACH_IN_ACCURACIES * fix->accuracy, MIN_REACH));
  bool is_finite = isfinite(fix->x) && isfinite(fix->y) && !isinf(fix->z) && !isinf(fix->heading);
  return require(error, is_finite && fix->accuracy >= 0 && fix->max_distance >= 0,
                 "A fix must be finite, and its accuracy and distance at least 0.");
}

// Gaussian up to three deviations, then with a long tail, so that one stray fix cannot overrule the rest.
static double error_score(double deviations) {
  return deviations < 3 ? -deviations * deviations / 2 : 4.5 - 3 * deviations;
}

static double emission_score(const Map *map, const xodr_fix *fix, Way way, const xodr_match *match) {
  // Past a lane's end, the position is that at the end.
  double past_end = norm2(fix->x - match->position.x, fix->y - match->position.y);
  double score = error_score(norm2(match->offset, past_end) / norm2(fix->accuracy, WANDER));
  if (!isnan(fix->heading))
    score += greater(error_score(fabs(wrap_angle(fix->heading - way_heading(map, way, match->s))) / HEADING_NOISE), -8);
  if (!isnan(fix->z))
    score += greater(
        error_score(greater(fabs(fix->z - match->position.z) - HEIGHT_SLACK, 0) / (2 * fix->accuracy + 0.5)), -8);
  return score;
}

uint32_t find_candidates(const Map *map, const xodr_fix *fix, Candidate *candidates) {
  xodr_match matches[MAX_CANDIDATES];
  xodr_query query = xodr_query_at(fix->x, fix->y);
  query.max_distance = fix->max_distance;
  query.traffic_only = true;
  uint32_t found = xodr_locate(map, &query, matches, MAX_CANDIDATES), count = 0;
  for (uint32_t i = 0; i < 2 * found && count < MAX_CANDIDATES; i++) {
    Way way = way_of(matches[i / 2].key, i % 2);
    if (way_exists(map, way))
      candidates[count++] = (Candidate){matches[i / 2], way, emission_score(map, fix, way, &matches[i / 2])};
  }
  return count;
}

static void add_reached(const Map *map, Reach *reach, Reached next) {
  if (reach->count == MAX_REACHED || next.way == NONE || !way_exists(map, next.way) ||
      !use_carries_traffic(way_lane(map, next.way)->use))
    return;
  for (uint32_t i = 0; i < reach->count; i++) {
    const Reached *known = &reach->items[i];
    double known_distance = known->distance + (next.s - known->s) * way_sign(next.way);
    if (known->way == next.way && known->score >= next.score && fabs(known_distance - next.distance) < reach->spread)
      return;
  }
  reach->items[reach->count++] = next;
}

void explore(const Map *map, const Candidate *from, const xodr_fix *before, const xodr_fix *after, Reach *reach) {
  reach->movement = norm2(after->x - before->x, after->y - before->y);
  reach->spread = norm2(before->accuracy, after->accuracy) + 0.1 * reach->movement + 0.1;
  reach->items[0] = (Reached){from->way, NONE, from->match.s, 0, 0, 0};
  reach->count = 1;
  double horizon = 1.5 * reach->movement + 6 * reach->spread;
  for (uint32_t i = 0; i < reach->count; i++) {
    const Reached at = reach->items[i];
    uint32_t branches = 0;
    FOR_DEPARTURES(passage, map, at.way) branches += passage->from_s == way_exit(map, at.way);
    FOR_DEPARTURES(passage, map, at.way) {
      double ahead = (passage->from_s - at.s) * way_sign(at.way),
             distance = at.distance + ahead * way_stretch(map, at.way);
      if (ahead < -2 * reach->spread || distance > horizon) continue;
      add_reached(map, reach,
                  (Reached){passage->to, i, passage->to_s, distance, at.score - (branches > 1 ? log(branches) : 0),
                            at.changes});
    }
    for (int side = RIGHT; side <= LEFT && at.changes <= lesser(reach->movement / METRES_PER_CHANGE, 3); side++) {
      double score = at.score + (mark_allows_change(map, at.way, side, at.s) ? CHANGE_SCORE : FORBIDDEN_CHANGE_SCORE);
      add_reached(map, reach,
                  (Reached){way_beside(map, at.way, side), i, at.s, at.distance, score, (uint8_t)(at.changes + 1)});
    }
  }
}

double transition_score(const Map *map, const Reach *reach, const Candidate *to, uint32_t *via) {
  double best = BREAK_SCORE;
  *via = NONE;
  for (uint32_t i = 0; i < reach->count; i++) {
    const Reached *at = &reach->items[i];
    if (at->way != to->way) continue;
    double distance = at->distance + (to->match.s - at->s) * way_sign(at->way) * way_stretch(map, at->way);
    double score = at->score - fabs(distance - reach->movement) / reach->spread;
    if (score <= best) continue;
    best = score;
    *via = i;
  }
  return best;
}

static bool leads_to(const Map *map, Way from, Way to) {
  FOR_DEPARTURES(passage, map, from) {
    if (passage->to == to) return true;
  }
  return false;
}

double confidence_in(const Map *map, const Candidate *candidates, const double *weights, uint32_t count,
                     uint32_t chosen) {
  double own = 0, all = 0;
  Way way = candidates[chosen].way;
  for (uint32_t i = 0; i < count; i++) {
    Way other = candidates[i].way;
    all += weights[i];
    if (way_key(other) == way_key(way) || leads_to(map, way, other) || leads_to(map, other, way)) own += weights[i];
  }
  // However sure it is among the lanes, a fix far from all of them deserves little trust.
  double fit = exp(lesser(candidates[chosen].score + 8, 0) / 8);
  return all > 0 ? fit * own / all : 0;
}

uint32_t normalise_weights(double *weights, uint32_t count) {
  double sum = 0;
  uint32_t best = 0;
  for (uint32_t i = 0; i < count; i++) {
    sum += weights[i];
    if (weights[i] > weights[best]) best = i;
  }
  for (uint32_t i = 0; i < count; i++) weights[i] = sum > 0 ? weights[i] / sum : 1.0 / count;
  return best;
}

void weigh_by_fix(const Candidate *candidates, uint32_t count, double *weights) {
  double best = -INFINITY;
  for (uint32_t i = 0; i < count; i++) best = greater(candidates[i].score, best);
  for (uint32_t i = 0; i < count; i++) weights[i] *= exp(candidates[i].score - best);
}
