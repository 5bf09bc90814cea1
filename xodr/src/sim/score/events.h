// Keeps the list of events, and sets their penalties.
#pragma once

#include "sim/score/driving.h"

// Returns an event at the ego's present time and place.
xodr_score_event event_here(const Simulation *sim, xodr_score_event_kind kind, xodr_cause cause);
// Lists an event that has no duration.
void record_event(Simulation *sim, xodr_score_event event);
// Whether an event of this kind was found within the last seconds.
bool was_just_found(const Simulation *sim, xodr_score_event_kind kind, double seconds);

static inline Offence *offence_of(Simulation *sim, xodr_score_event_kind kind) {
  return &sim->score.state.offences[kind - FIRST_LASTING];
}

// Call it at each look, for each kind that lasts. `extent` is the metres by which the offence has grown since the last.
void track_offence(Simulation *sim, xodr_score_event_kind kind, bool holds, double extent);
void end_offences(Simulation *sim);
// Returns the product of all penalties so far.
double total_penalty(const ScoreState *state);
