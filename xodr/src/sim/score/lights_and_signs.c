// A line is run when the ego's centre passes it, so that stopping with the bumper just over it is no offence. What the
// light showed counts from when the ego's front was last before it.
#include "sim/score/lights_and_signs.h"

#include "sim/score/events.h"
#include "sim/score/whereabouts.h"

// A driver can stop for yellow who has this many seconds to react, this many m/s² of braking, and these metres to
// spare.
#define YELLOW_REACTION 1.0
#define YELLOW_BRAKING 3.5
#define YELLOW_MARGIN 1.0
#define WAITING_REACH 20.0 // The ego may be waiting for a line that is up to this many metres ahead.
#define WATCH_SPREAD 0.25 // The road may bend, so a line is watched this much further aside for each metre ahead.
#define STOP_REACH 6.0 // A stop counts if the ego's front is at most this many metres before the line.
#define SAME_STOP 15.0 // Lines that follow within this many metres of driving belong to one stop.
#define ENTRY_REACH 30.0 // The light for a junction's lane has its line within this many metres of where that begins.

static bool binds_cars(const StopLine *line) { return line->users & USER_SET(PASSENGER_CAR); }

static xodr_light line_state(const Simulation *sim, const StopLine *line) {
  return line->kind == XODR_SIGNAL_TRAFFIC_LIGHT ? traffic_light(sim->traffic, line->signal) : XODR_LIGHT_NONE;
}

// Whether a line binds a vehicle that drives straight on from a place, or has come straight to it.
static bool is_in_line_with(const StopLine *line, Vec3 place, Vec2 direction) {
  Vec2 local = seen_from(line->position, line->direction, place);
  double spread = WATCH_SPREAD * fabs(local.x);
  return binds_cars(line) && xodr_vec2_dot(line->direction, direction) > SAME_WAY_COSINE &&
         fabs(local.y) <= line->reach + spread && fabs(place.z - line->position.z) <= LEVEL_HEIGHT + spread;
}

// Finds a line within reach of a place whose light shows one of the states, of which each has a bit. With `apart_from`,
// that line must overlap the place, and lie on a road of a junction other than that way's.
static const StopLine *find_lit_line(const Simulation *sim, Vec3 place, Vec2 direction, double reach, unsigned states,
                                     Way apart_from) {
  const StopLines *all = traffic_stop_lines(sim->traffic);
  RTreeSearch search;
  rtree_search(&search, &all->tree, (Vec2){place.x, place.y}, reach);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &all->lines.items[i];
    if (!(states >> line_state(sim, line) & 1) || !is_in_line_with(line, place, direction)) continue;
    const Road *road = way_road(sim->map, line->way);
    if (apart_from == NONE || (road->junction != NONE && road != way_road(sim->map, apart_from))) return line;
  }
  return NULL;
}

bool enters_on_red(const Simulation *sim, Vec3 place, Vec2 direction) {
  unsigned open = 1U << XODR_LIGHT_GREEN | 1U << XODR_LIGHT_YELLOW;
  return find_lit_line(sim, place, direction, ENTRY_REACH, 1U << XODR_LIGHT_RED, NONE) &&
         !find_lit_line(sim, place, direction, ENTRY_REACH, open, NONE);
}

static const Watch *find_watch(const LineMemory *memory, uint32_t line) {
  for (uint32_t i = 0; i < memory->watch_count; i++) {
    if (memory->watches[i].line == line) return &memory->watches[i];
  }
  return NULL;
}

static double yellow_distance(double speed) {
  return stopping_distance(speed, YELLOW_REACTION, YELLOW_BRAKING) + YELLOW_MARGIN;
}

// `gap` is the distance from the ego's front to the line.
static Watch watch_light(const Simulation *sim, uint32_t line, xodr_light state, double gap) {
  if (state == XODR_LIGHT_GREEN) return (Watch){line, state, false};
  const Watch *before = find_watch(&sim->score.state.lines, line);
  if (before && gap < 0) return *before;
  double speed = sim->motion.speed,
         needed = state == XODR_LIGHT_RED ? emergency_distance(speed) : yellow_distance(speed);
  // A light that is red when it first comes into view excuses nothing, unless the run began with the ego on its line.
  bool has_run_begun_here = gap < 0 && odometer_of(sim) < -gap;
  bool could_stop = before ? before->could_stop : state == XODR_LIGHT_RED && !has_run_begun_here;
  return (Watch){line, state, could_stop || gap > needed || (gap >= 0 && speed < STANDING_SPEED)};
}

static xodr_score_event event_at_line(const Simulation *sim, const StopLine *line, xodr_score_event_kind kind,
                                      xodr_cause cause) {
  xodr_score_event event = event_here(sim, kind, cause);
  event.signal = SIGNAL_KEY_BASE + line->signal;
  return event;
}

static void pass_light(Simulation *sim, const StopLine *line, Watch watch) {
  LineMemory *memory = &sim->score.state.lines;
  if (!watch.could_stop || odometer_of(sim) - memory->ran_light_at < SAME_STOP) return;
  memory->ran_light_at = odometer_of(sim);
  xodr_score_event event = event_at_line(
      sim, line, XODR_SCORE_RED_LIGHT, watch.shown == XODR_LIGHT_RED ? XODR_CAUSE_RED_LIGHT : XODR_CAUSE_YELLOW_LIGHT);
  const StopLine *green =
      way_road(sim->map, line->way)->junction == NONE
          ? NULL
          : find_lit_line(sim, line->position, line->direction, 0, 1U << XODR_LIGHT_GREEN, line->way);
  if (!green) {
    record_event(sim, event);
    return;
  }
  memory->is_in_doubt = true;
  memory->doubtful = event;
  memory->red_way = line->way;
  memory->green_way = green->way;
}

static bool may_be_taking(const Simulation *sim, Way way) {
  const Guesses *guesses = &sim->score.state.where.guesses;
  for (uint32_t i = 0; i < guesses->count; i++) {
    if (share_road_and_direction(sim->map, guess_origin(sim->map, &guesses->items[i]), way)) return true;
  }
  return false;
}

static void settle_doubt(Simulation *sim) {
  LineMemory *memory = &sim->score.state.lines;
  if (!memory->is_in_doubt) return;
  bool may_be_red = may_be_taking(sim, memory->red_way), may_be_green = may_be_taking(sim, memory->green_way);
  memory->is_in_doubt = may_be_red && may_be_green;
  if (may_be_red && !may_be_green) record_event(sim, memory->doubtful);
}

static void pass_stop_sign(Simulation *sim, const StopLine *line, double share) {
  LineMemory *memory = &sim->score.state.lines;
  double odometer = odometer_of(sim) - (1 - share) * sim->score.state.moved;
  if (odometer - memory->passed_sign_at < SAME_STOP) return;
  memory->passed_sign_at = odometer;
  // A working light outranks the sign beside it.
  if (odometer - memory->stood_at > STOP_REACH + sim->footprint.half_length &&
      !find_lit_line(sim, line->position, line->direction, STOP_REACH, ~(1U << XODR_LIGHT_NONE), NONE))
    record_event(sim, event_at_line(sim, line, XODR_SCORE_STOP_SIGN, XODR_CAUSE_STOP_SIGN));
}

void judge_stop_lines(Simulation *sim) {
  const StopLines *all = traffic_stop_lines(sim->traffic);
  ScoreState *state = &sim->score.state;
  LineMemory *memory = &state->lines;
  const Footprint *ego = &sim->footprint;
  Vec3 from = add(state->was_at, state->where.to_own), to = add(ego->centre, state->where.to_own);
  double half_reach = (yellow_distance(sim->motion.speed) + WAITING_REACH) / 2;
  Watch watches[MAX_WATCHES];
  uint32_t count = 0;
  memory->is_held = memory->is_at_line = false;
  settle_doubt(sim);
  RTreeSearch search;
  rtree_search(&search, &all->tree, (Vec2){to.x + ego->direction.x * half_reach, to.y + ego->direction.y * half_reach},
               half_reach + state->moved);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &all->lines.items[i];
    if (!is_in_line_with(line, to, ego->direction)) continue;
    double ahead = -seen_from(line->position, line->direction, to).x, share = stop_line_crossing(line, from, to);
    bool is_near = ahead > 0 && ahead < WAITING_REACH;
    xodr_light light = line_state(sim, line);
    if (is_near) memory->is_at_line = true;
    if (line->kind == XODR_SIGNAL_STOP && !isnan(share)) pass_stop_sign(sim, line, share);
    if (light == XODR_LIGHT_NONE) continue;
    Watch watch = watch_light(sim, i, light, ahead - ego->half_length);
    if (is_near && light != XODR_LIGHT_GREEN) memory->is_held = true;
    if (!isnan(share)) pass_light(sim, line, watch);
    if (ahead > 0 && count < MAX_WATCHES) watches[count++] = watch;
  }
  memory->watch_count = count;
  for (uint32_t i = 0; i < count; i++) memory->watches[i] = watches[i];
}
