#include "sim/score/road_rules.h"

#include "query/properties.h"
#include "query/speeds.h"
#include "route/permissions.h"
#include "sim/score/events.h"

#define SPEED_TOLERANCE 1.1 // Speeding begins at this many times the limit.
#define MAX_IDLE_OVERTAKING 10.0 // The ego may stay in an oncoming lane for this many seconds with nobody to pass.
// It is passing whoever is within this many metres along its own lane, and that many across it.
#define PASSING_REACH 40.0
#define PASSING_WIDTH 3.0
#define MIN_DIVIDER 0.5 // A lane of at least this many metres between the two directions divides the road.

// Files commonly give a broken centre line laneChange="none", meaning that it is no place to change lanes for good. So
// the paint decides. Of a double line, the half that is nearer to the driver does.
static bool may_overtake_across(const Map *map, Way way, Side side, double s) {
  const Lane *lane = way_lane(map, way);
  Side towards = (side == LEFT) == (way % 2 == 0) ? LEFT : RIGHT;
  const RoadMark *mark = lane_mark_at(map, lane, towards, s);
  if (!mark) return true;
  // A double line is named from the inside outwards, and on the centre lane from left to right.
  uint32_t border = way / 2 - way_section(map, way)->lanes.first + (towards == LEFT);
  bool is_first_nearer = (towards == LEFT) == (border > way_section(map, way)->centre);
  switch (mark->type) {
  case MARK_NONE:
  case MARK_BROKEN:
  case MARK_BROKEN_BROKEN:
  case MARK_BOTTS_DOTS: return true;
  case MARK_BROKEN_SOLID: return is_first_nearer;
  case MARK_SOLID_BROKEN: return !is_first_nearer;
  case MARK_CUSTOM: return mark_allows_change(map, way, side, s);
  default: return false;
  }
}

// Whether the ego's lane lies next to its own, with no solid line between them.
static bool is_in_passing_lane(const Simulation *sim) {
  const Map *map = sim->map;
  const Whereabouts *where = &sim->score.state.where;
  if (where->own.way == NONE || !sim->lane.key || sim->motion.speed < -STANDING_SPEED) return false;
  CrossSection cross;
  cross_section_at(map, way_section(map, where->own.way), where->own.s, &cross);
  Side side = (sim->lane.key > way_key(where->own.way)) == (where->own.way % 2 == 0) ? LEFT : RIGHT;
  for (Way way = where->own.way; way != NONE; way = way_beside(map, way, side)) {
    if (way_key(way) == sim->lane.key) return true;
    if (way != where->own.way && lane_width(&cross, way / 2 - cross.section->lanes.first) >= MIN_DIVIDER) return false;
    if (!may_overtake_across(map, way, side, section_clamp(cross.section, where->own.s))) return false;
  }
  return false;
}

static bool has_someone_to_pass(const Simulation *sim) {
  const Whereabouts *where = &sim->score.state.where;
  Vec3 middle = add(sim->footprint.centre, where->to_own);
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const Footprint *box = &sim->around.items[i].box;
    Vec2 place = seen_from(middle, where->own.direction, box->centre);
    if (fabs(place.x) < PASSING_REACH && fabs(place.y) < PASSING_WIDTH &&
        xodr_vec2_dot(sim->around.items[i].velocity, where->own.direction) > -STANDING_SPEED)
      return true;
  }
  return false;
}

static bool is_in_wrong_direction(Simulation *sim) {
  Whereabouts *where = &sim->score.state.where;
  if (!where->is_opposed || !where->is_on_road) {
    where->overtaking = 0;
    return false;
  }
  if (!is_in_passing_lane(sim)) return true;
  where->overtaking = has_someone_to_pass(sim) ? 0 : where->overtaking + sim->score.state.period;
  return where->overtaking > MAX_IDLE_OVERTAKING;
}

// Of the lanes that the ego may be following, the fastest counts. Returns NaN if one of them has no known limit.
static double limit_for_ego(const Simulation *sim) {
  const Whereabouts *where = &sim->score.state.where;
  if (where->own.way == NONE) return NAN;
  double limit = way_speed_limit(sim->map, where->own.way, where->own.s, XODR_VEHICLE_PASSENGER_CAR).max;
  for (uint32_t i = 1; i < where->guesses.count && !isnan(limit); i++) {
    const Guess *guess = &where->guesses.items[i];
    limit = greater(limit, way_speed_limit(sim->map, guess->way, guess->s, XODR_VEHICLE_PASSENGER_CAR).max);
  }
  return limit > 0 ? limit : NAN;
}

static void judge_speed(Simulation *sim) {
  const ScoreState *state = &sim->score.state;
  Offence *offence = offence_of(sim, XODR_SCORE_SPEEDING);
  double limit = limit_for_ego(sim), speed = fabs(sim->motion.speed);
  bool had_begun = offence->has_begun;
  // Files often state no limit within junctions, which would cut one offence in two.
  if (isnan(limit) && offence->is_listed && state->where.is_in_junction) limit = offence->event.speed_limit;
  track_offence(sim, XODR_SCORE_SPEEDING, speed > limit * SPEED_TOLERANCE, (speed - limit) * state->period);
  if (offence->has_begun && !had_begun) offence->event.speed_limit = limit;
}

void judge_road_use(Simulation *sim) {
  const ScoreState *state = &sim->score.state;
  track_offence(sim, XODR_SCORE_OFF_ROAD, !state->where.is_on_road, state->moved);
  track_offence(sim, XODR_SCORE_WRONG_DIRECTION, is_in_wrong_direction(sim), state->moved);
  judge_speed(sim);
}
