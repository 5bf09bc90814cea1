#include "sim/score/standstill.h"

#include "sim/score/events.h"
#include "sim/score/gaps.h"
#include "sim/score/precedence.h"

#define SAME_PLACE 2.0 // The ego stands for as long as it stays within this many metres, so creeping does not help.
#define DRIVING_SPEED 2.0 // At more m/s than this it is about to leave that place, and needs no reason.
// After this many seconds without a reason it is blocked, and after that many the run is over.
#define BLOCKED_SECONDS 30.0
#define GIVE_UP_SECONDS 60.0
#define LONGEST_WAIT 300.0 // The run is over after this many seconds in one place, whatever the reason.
#define QUEUE_GAP 15.0 // The ego queues behind someone who is up to this many metres ahead.
#define WALKER_REACH 15.0 // It waits for pedestrians who cross within this many metres.
// Within this many metres of a junction, it waits for vehicles that move or stand in its path within that many.
#define JUNCTION_REACH 20.0
#define TRAFFIC_REACH ROOM_REACH
#define DEAD_END_REACH 10.0 // Without a route, it may stand within this many metres of where its lane ends for good.

static bool is_before_junction(const Simulation *sim) {
  const Guess *own = &sim->score.state.where.own;
  if (is_at_junction(sim) || sim->score.state.lines.is_at_line) return true;
  if (own->way == NONE) return false;
  const Road *road = way_road(sim->map, own->way);
  return road->links[own->way % 2 ? START : END].kind == LINK_JUNCTION &&
         (own->way % 2 ? own->s : road->length - own->s) < JUNCTION_REACH;
}

static bool is_at_dead_end(const Simulation *sim) {
  const Guess *own = &sim->score.state.where.own;
  return !sim->score.route.count && own->way != NONE && !next_departure(sim->map, own->way, NULL) &&
         fabs(way_exit(sim->map, own->way) - own->s) < DEAD_END_REACH;
}

static bool has_reason_to_wait(const Simulation *sim) {
  const ScoreState *state = &sim->score.state;
  if (!state->where.is_on_road) return false;
  if (is_at_dead_end(sim)) return true;
  bool is_giving_way = is_before_junction(sim);
  if (state->lines.is_held || state->room_ahead < (is_giving_way ? TRAFFIC_REACH : QUEUE_GAP)) return true;
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const RoadUser *user = &sim->around.items[i];
    double away = plan_distance(user->box.centre, sim->footprint.centre);
    Vec2 direction;
    if (user->kind == XODR_ACTOR_PEDESTRIAN
            ? away < WALKER_REACH && is_crossing_road(sim, user, &direction)
            : is_giving_way && away < TRAFFIC_REACH && xodr_vec2_length(user->velocity) > STANDING_SPEED)
      return true;
  }
  return false;
}

bool judge_standstill(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  Standstill *standstill = &state->standstill;
  double now = run_time(sim);
  if (plan_distance(sim->footprint.centre, standstill->place) > SAME_PLACE)
    *standstill = (Standstill){sim->footprint.centre, now, 0, standstill->moved_at};
  else if (fabs(sim->motion.speed) < DRIVING_SPEED && !has_reason_to_wait(sim)) standstill->unexcused += state->period;
  bool is_blocked = standstill->unexcused > BLOCKED_SECONDS;
  Offence *offence = offence_of(sim, XODR_SCORE_BLOCKED);
  // The event reaches back to when the ego stopped.
  if (is_blocked && !offence->has_begun) {
    *offence = (Offence){.has_begun = true, .event = event_here(sim, XODR_SCORE_BLOCKED, XODR_CAUSE_NONE)};
    offence->event.time = standstill->since;
  }
  track_offence(sim, XODR_SCORE_BLOCKED, is_blocked, 0);
  return standstill->unexcused > GIVE_UP_SECONDS || now - standstill->since > LONGEST_WAIT;
}
