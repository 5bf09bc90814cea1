#include "sim/score/score.h"

#include "sim/score/blame.h"
#include "sim/score/comfort.h"
#include "sim/score/events.h"
#include "sim/score/gaps.h"
#include "sim/score/giving_way.h"
#include "sim/score/lights_and_signs.h"
#include "sim/score/progress.h"
#include "sim/score/road_rules.h"
#include "sim/score/standstill.h"
#include "sim/score/whereabouts.h"

#define LOOK_PERIOD 0.1 // The judge looks after as many ticks as fit into this many seconds, and at least one.
#define TICK_ROUNDING 1e-6

static void notice_speed(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  if (fabs(sim->motion.speed) < STANDING_SPEED) state->lines.stood_at = odometer_of(sim);
  else state->standstill.moved_at = run_time(sim);
}

// Forgets where the ego has been, at the start and after a time in which it was not judged.
static void start_looking(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  state->finish = XODR_FINISH_NONE;
  state->ticks_left = state->ticks_per_look;
  state->was_at = sim->footprint.centre;
  state->where = (Whereabouts){.own.way = NONE, .is_on_road = true};
  state->lines = (LineMemory){.stood_at = -INFINITY, .passed_sign_at = -INFINITY, .ran_light_at = -INFINITY};
  state->standstill = (Standstill){sim->footprint.centre, run_time(sim), 0, -INFINITY};
  begin_comfort(sim);
  notice_speed(sim);
}

void begin_score(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  state->ticks_per_look = (uint32_t)greater(floor(LOOK_PERIOD / sim->tick + TICK_ROUNDING), 1);
  state->period = state->ticks_per_look * sim->tick;
  state->penalty = 1;
  state->measures.min_time_to_collision = state->measures.min_headway = INFINITY;
  for (int kind = 0; kind < EVENT_KINDS; kind++) state->last_found[kind] = -INFINITY;
  start_looking(sim);
}

void free_score(Score *score) {
  free(score->events.items);
  free(score->route.items);
}

// Each step uses what those before it have found. Returns why the run is over, if it is.
static xodr_finish look_at_run(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  state->moved = plan_distance(state->was_at, sim->footprint.centre);
  state->measures.distance += state->moved;
  state->measures.time = (double)++state->looks * state->ticks_per_look * sim->tick;
  measure_comfort(sim);
  find_whereabouts(sim);
  judge_road_use(sim);
  judge_stop_lines(sim);
  xodr_finish finish = judge_progress(sim);
  measure_gaps(sim);
  judge_giving_way(sim);
  if (judge_standstill(sim) && sim->score.route.count && !finish) finish = XODR_FINISH_BLOCKED;
  state->was_at = sim->footprint.centre;
  return finish;
}

void score_tick(Simulation *sim, uint32_t first_collision) {
  ScoreState *state = &sim->score.state;
  if (state->finish || failed(&sim->error)) return;
  notice_speed(sim);
  if (!--state->ticks_left) {
    state->ticks_left = state->ticks_per_look;
    state->finish = look_at_run(sim);
  }
  FOR_RANGE(i, SINCE(sim->collisions, first_collision)) judge_collision(sim, &sim->collisions.items[i]);
  if (state->finish) end_offences(sim);
}

// ---- The public API

void score_route(Simulation *sim, const Vec3 *points, uint32_t count) {
  keep_route(sim, points, count);
  sim->score.state.path.count = 0;
  if (sim->score.state.finish) start_looking(sim);
}

bool xodr_get_score(const xodr_sim *sim, xodr_score *out) {
  if (!sim->has_ego) return false;
  const ScoreState *state = &sim->score.state;
  double completion = route_completion(&sim->score), penalty = total_penalty(state);
  *out = (xodr_score){.score = 100 * completion * penalty,
                      .completion = completion,
                      .penalty = penalty,
                      .finish = state->finish,
                      .event_count = sim->score.events.count,
                      .unlisted_count = state->unlisted_count,
                      .measures = state->measures};
  return true;
}

bool xodr_get_score_event(const xodr_sim *sim, uint32_t index, xodr_score_event *out) {
  if (index >= sim->score.events.count) return false;
  *out = sim->score.events.items[index];
  return true;
}
