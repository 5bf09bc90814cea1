#include "route/match_model.h"

#define HEADING_NOISE 0.2 // This is in radians.
#define HEIGHT_SLACK 2.0 // A receiver sits up to this many metres above the road.
#define WORST_HINT_SCORE (-8.0) // A heading or a height may be plain wrong.
#define SOLID_LINE_SCORE (-4.0)
#define BACKING_SCORE (-6.0) // This is for reversing out of a lane's start.
#define METRES_PER_CHANGE 15.0
#define NEAR_FOOT 0.4 // Over this many metres, a centre line is as good as straight.
#define USUAL_ACCURACY 0.5
#define MAX_ACCURACY 1000.0
// Unless a fix says otherwise, lanes count within this many accuracies of it, and at least within this many metres.
#define REACH_IN_ACCURACIES 4
#define MIN_REACH 5.0

xodr_fix xodr_fix_at(double x, double y) {
  return (xodr_fix){
      .x = x, .y = y, .z = NAN, .heading = NAN, .accuracy = USUAL_ACCURACY, .max_distance = NAN, .time = NAN};
}

bool complete_fix(xodr_error *error, const xodr_fix *given, xodr_fix *fix) {
  *fix = *given;
  fix->accuracy = lesser(or_else(given->accuracy, USUAL_ACCURACY), MAX_ACCURACY);
  fix->max_distance = or_else(given->max_distance, greater(REACH_IN_ACCURACIES * fix->accuracy, MIN_REACH));
  bool is_finite = isfinite(fix->x) && isfinite(fix->y) && !isinf(fix->z) && !isinf(fix->heading) && !isinf(fix->time);
  return require(error, is_finite && fix->accuracy >= 0 && fix->max_distance >= 0,
                 "A fix must be finite, and its accuracy and distance at least 0.");
}

double error_score(double deviations) { return deviations < 3 ? -deviations * deviations / 2 : 4.5 - 3 * deviations; }

double heading_score(const xodr_fix *fix, Vec2 ahead) {
  if (isnan(fix->heading)) return 0;
  double turn = fabs(wrap_angle(fix->heading - atan2(ahead.y, ahead.x)));
  return greater(error_score(turn / HEADING_NOISE), WORST_HINT_SCORE);
}

static double height_score(const xodr_fix *fix, double z) {
  if (isnan(fix->z)) return 0;
  double excess = greater(fabs(fix->z - z) - HEIGHT_SLACK, 0);
  return greater(error_score(excess / (2 * fix->accuracy + 0.5)), WORST_HINT_SCORE);
}

static Foot foot_at(const Map *map, Way way, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, way), s, &cross);
  uint32_t slot = way / 2 - cross.section->lanes.first;
  double t = lane_middle(&cross, slot);
  Vec3 centre = lane_surface(map, &cross, slot, t);
  Vec2 ahead = xodr_vec2_scale(direction_of(lane_heading(map, &cross, slot, t)), way_sign(way));
  return (Foot){cross.frame.s, lane_width(&cross, slot), {centre.x, centre.y}, ahead};
}

uint32_t find_candidates(const Map *map, const xodr_fix *fix, Candidate *candidates) {
  xodr_match matches[MAX_CANDIDATES];
  xodr_query query = xodr_query_at(fix->x, fix->y);
  query.max_distance = fix->max_distance;
  query.traffic_only = true;
  uint32_t found = xodr_locate(map, &query, matches, MAX_CANDIDATES), count = 0;
  for (uint32_t i = 0; i < 2 * found && count < MAX_CANDIDATES; i++) {
    const xodr_match *match = &matches[i / 2];
    Way way = way_of(match->key, i % 2);
    if (!way_exists(map, way)) continue;
    // Past a lane's end, the position is that at the end.
    double past_end = norm2(fix->x - match->position.x, fix->y - match->position.y);
    double deviations = norm2(match->offset, past_end) / norm2(fix->accuracy, WANDER);
    Foot foot = foot_at(map, way, match->s);
    double height = height_score(fix, match->position.z);
    candidates[count++] = (Candidate){
        *match, way, foot, deviations, height, error_score(deviations) + heading_score(fix, foot.ahead) + height};
  }
  return count;
}

Foot foot_of(const Map *map, const Candidate *candidate, Vec2 point) {
  enum { MAX_STEPS = 2 };
  Way way = candidate->way;
  Foot foot = candidate->foot;
  double s_per_metre = way_sign(way) / greater(way_stretch(map, way), 0.1);
  for (int step = 0;; step++) {
    double s = foot.s + s_per_metre * xodr_vec2_dot(xodr_vec2_subtract(point, foot.centre), foot.ahead);
    if (step == MAX_STEPS || fabs(section_clamp(way_section(map, way), s) - foot.s) < NEAR_FOOT) {
      foot.s = s;
      return foot;
    }
    foot = foot_at(map, way, s);
  }
}

static void add_reached(const Map *map, Reach *reach, const Reached *next) {
  if (reach->count == MAX_REACHED || next->way == NONE || !way_exists(map, next->way) ||
      !use_carries_traffic(way_lane(map, next->way)->use))
    return;
  for (uint32_t i = 0; i < reach->count; i++) {
    const Reached *known = &reach->items[i];
    double known_distance = known->distance + (next->s - known->s) * way_sign(next->way);
    if (known->way == next->way && known->score >= next->score && known->changes <= next->changes &&
        fabs(known_distance - next->distance) < reach->spread)
      return;
  }
  reach->items[reach->count++] = *next;
}

// Lets a vehicle that has backed out of its way's start onto the ways that lead there.
static void add_ways_behind(const Map *map, Reach *reach) {
  const Reached *start = &reach->items[0];
  FOR_RANGE(i, way_lane(map, start->way)->arrivals) {
    const Passage *passage = &map->passages.items[i];
    double ahead = (passage->to_s - start->s) * way_sign(start->way);
    if (passage->to == start->way && passage->to_s == way_entry(map, start->way) && ahead > reach->spread)
      add_reached(map, reach, &(Reached){passage->from, 0, passage->from_s, ahead, BACKING_SCORE});
  }
}

void explore(const Map *map, Way way, double s, const xodr_fix *before, const xodr_fix *after, Reach *reach) {
  reach->movement = norm2(after->x - before->x, after->y - before->y);
  reach->spread = norm2(before->accuracy, after->accuracy) + 0.1 * reach->movement + 0.1;
  reach->items[0] = (Reached){way, NONE, s};
  reach->count = 1;
  double horizon = 1.5 * reach->movement + 4 * reach->spread;
  for (uint32_t i = 0; i < reach->count; i++) {
    const Reached at = reach->items[i];
    uint32_t branches = 0;
    FOR_DEPARTURES(passage, map, at.way) branches += passage->from_s == way_exit(map, at.way);
    FOR_DEPARTURES(passage, map, at.way) {
      double ahead = (passage->from_s - at.s) * way_sign(at.way),
             distance = at.distance + ahead * way_stretch(map, at.way);
      if (ahead < -3 * reach->spread || distance > horizon) continue;
      double score = at.score - (branches > 1 ? log(branches) : 0);
      add_reached(map, reach, &(Reached){passage->to, i, passage->to_s, distance, score, at.changes, at.shift, true});
    }
    for (int side = RIGHT; side <= LEFT && at.changes <= lesser(reach->movement / METRES_PER_CHANGE, 3); side++) {
      Reached beside = at;
      beside.way = way_beside(map, at.way, side);
      if (beside.way == NONE || !way_exists(map, beside.way)) continue;
      beside.parent = i;
      beside.score += mark_allows_change(map, at.way, side, at.s) ? 0 : SOLID_LINE_SCORE;
      beside.changes++;
      beside.shift = (int8_t)(at.shift + (side == LEFT ? 1 : -1));
      add_reached(map, reach, &beside);
    }
  }
  add_ways_behind(map, reach);
}

double move_score(const Map *map, const Reach *reach, const Reached *via, double s) {
  double distance = via->distance + (s - via->s) * way_sign(via->way) * way_stretch(map, via->way);
  return via->score - fabs(distance - reach->movement) / reach->spread;
}

const Reached *best_move(const Map *map, const Reach *reach, Way way, double s, double change_score) {
  const Reached *best = NULL;
  double best_score = -INFINITY;
  for (const Reached *via = reach->items; via < reach->items + reach->count; via++) {
    if (via->way != way) continue;
    double score = move_score(map, reach, via, s) + via->changes * change_score;
    if (score <= best_score) continue;
    best = via;
    best_score = score;
  }
  return best;
}

static bool leads_to(const Map *map, Way from, Way to) {
  FOR_DEPARTURES(passage, map, from) {
    if (passage->to == to) return true;
  }
  return false;
}

// No real receiver is quite as the model has it, so odds count only to the power of 3/4.
static double tempered(double weight) { return sqrt(weight * sqrt(weight)); }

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
  return all > 0 ? fit * tempered(own) / (tempered(own) + tempered(greater(all - own, 0))) : 0;
}
