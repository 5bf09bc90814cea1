#include "sim/score/events.h"

#include <string.h>

#define PEDESTRIAN_COLLISION 0.5
#define VEHICLE_COLLISION 0.6
#define OBJECT_COLLISION 0.65
#define YELLOW_LIGHT 0.9
#define GROWTH_METRES 100.0
#define MAX_PAUSE 2.0 // An offence that resumes within this many seconds is the same one.
#define TIME_ROUNDING 1e-6 // seconds
#define SEAL_PRIME 0x100000001B3ULL // This is the multiplier of the FNV hash.

typedef struct {
  double penalty;
  double growth; // The penalty is multiplied by this for each GROWTH_METRES of a lasting offence's extent.
  double delay; // A lasting offence is listed after this many seconds.
} Tariff;

static const Tariff TARIFFS[EVENT_KINDS] = {
    [XODR_SCORE_RED_LIGHT] = {0.7},
    [XODR_SCORE_STOP_SIGN] = {0.8},
    [XODR_SCORE_GIVE_WAY] = {0.75},
    [XODR_SCORE_OFF_ROAD] = {0.8, 0.7, 0.3},
    [XODR_SCORE_WRONG_DIRECTION] = {0.8, 0.7, 1},
    [XODR_SCORE_SPEEDING] = {0.95, 0.85, 2},
    [XODR_SCORE_BLOCKED] = {0.7, 1, 0},
    [XODR_SCORE_OFF_ROUTE] = {1, 1, 0},
};

static double penalty_of(const xodr_score_event *event) {
  if (event->kind != XODR_SCORE_COLLISION)
    return event->cause == XODR_CAUSE_YELLOW_LIGHT ? YELLOW_LIGHT : TARIFFS[event->kind].penalty;
  if (!event->is_at_fault) return 1;
  if (event->other_kind == XODR_ACTOR_PEDESTRIAN || event->other_kind == XODR_ACTOR_CYCLIST)
    return PEDESTRIAN_COLLISION;
  return event->other_kind == XODR_ACTOR_OTHER ? OBJECT_COLLISION : VEHICLE_COLLISION;
}

static uint64_t seal_after(uint64_t seal, const xodr_score_event *event) {
  const double numbers[] = {event->kind,    event->cause,      event->time,           event->position.x,
                            event->penalty, event->position.y, event->duration,       event->speed,
                            event->other,   event->signal,     event->relative_speed, event->other_kind};
  for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
    uint64_t bits = 0;
    memcpy(&bits, &numbers[i], sizeof bits);
    seal = (seal ^ bits) * SEAL_PRIME;
    seal ^= seal >> 32;
  }
  return seal ? seal : 1;
}

static void seal_events(Score *score) {
  xodr_score_event *events = score->events.items;
  for (uint32_t *next = &score->state.sealed_count; *next < score->events.count && !events[*next].is_ongoing; ++*next)
    events[*next].seal = seal_after(*next ? events[*next - 1].seal : 0, &events[*next]);
}

// Returns the event's index, or NONE if there is no room for it.
static uint32_t list_event(Simulation *sim, const xodr_score_event *event) {
  Score *score = &sim->score;
  uint32_t index = score->events.count;
  score->state.last_found[event->kind] = run_time(sim);
  if (index < XODR_MAX_SCORE_EVENTS) PUSH(&sim->error, score->events, *event);
  else score->state.unlisted_count++;
  return index < score->events.count ? index : NONE;
}

xodr_score_event event_here(const Simulation *sim, xodr_score_event_kind kind, xodr_cause cause) {
  return (xodr_score_event){.kind = kind,
                            .cause = cause,
                            .time = run_time(sim),
                            .position = sim->footprint.centre,
                            .lane = sim->lane.key ? sim->lane : (xodr_match){0},
                            .speed = fabs(sim->motion.speed),
                            .is_at_fault = true};
}

void record_event(Simulation *sim, xodr_score_event event) {
  event.penalty = penalty_of(&event);
  sim->score.state.penalty *= event.penalty;
  list_event(sim, &event);
  seal_events(&sim->score);
}

bool was_just_found(const Simulation *sim, xodr_score_event_kind kind, double seconds) {
  return run_time(sim) - sim->score.state.last_found[kind] <= seconds;
}

static void end_offence(Score *score, Offence *offence) {
  if (offence->is_listed) score->state.penalty *= offence->event.penalty;
  if (offence->is_listed && offence->index != NONE) score->events.items[offence->index].is_ongoing = false;
  offence->has_begun = offence->is_listed = false;
  seal_events(score);
}

void track_offence(Simulation *sim, xodr_score_event_kind kind, bool holds, double extent) {
  Offence *offence = offence_of(sim, kind);
  xodr_score_event *event = &offence->event;
  if (!holds) {
    double pause = run_time(sim) - event->time - event->duration;
    if (offence->has_begun && (!offence->is_listed || pause > MAX_PAUSE - TIME_ROUNDING))
      end_offence(&sim->score, offence);
    return;
  }
  if (!offence->has_begun) *offence = (Offence){.has_begun = true, .event = event_here(sim, kind, XODR_CAUSE_NONE)};
  const Tariff *tariff = &TARIFFS[kind];
  offence->extent += extent;
  event->is_ongoing = true;
  event->duration = run_time(sim) - event->time;
  event->distance += sim->score.state.moved;
  event->speed = greater(fabs(sim->motion.speed), event->speed);
  event->penalty = tariff->penalty * pow(tariff->growth, offence->extent / GROWTH_METRES);
  if (offence->is_listed) {
    if (offence->index != NONE) sim->score.events.items[offence->index] = *event;
  } else if (event->duration > tariff->delay - TIME_ROUNDING) {
    offence->is_listed = true;
    offence->index = list_event(sim, event);
  }
}

void end_offences(Simulation *sim) {
  for (size_t i = 0; i < LENGTH_OF(sim->score.state.offences); i++)
    end_offence(&sim->score, &sim->score.state.offences[i]);
}

double total_penalty(const ScoreState *state) {
  double penalty = state->penalty;
  for (size_t i = 0; i < LENGTH_OF(state->offences); i++) {
    if (state->offences[i].is_listed) penalty *= state->offences[i].event.penalty;
  }
  return penalty;
}
