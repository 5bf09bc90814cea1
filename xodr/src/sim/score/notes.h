// The judge's short memory of other road users. When it is full, the oldest note makes room.
#pragma once

#include "sim/score/driving.h"

// Returns the note of this kind about someone, if it was taken within the last seconds, and otherwise NULL.
static inline const Note *recent_note(const Simulation *sim, uint32_t id, NoteKind kind, double seconds) {
  for (const Note *note = sim->score.state.notes; note < sim->score.state.notes + MAX_NOTES; note++) {
    if (note->id == id && note->kind == kind) return run_time(sim) - note->time <= seconds ? note : NULL;
  }
  return NULL;
}

static inline void take_note(Simulation *sim, uint32_t id, NoteKind kind, xodr_cause cause) {
  Note *notes = sim->score.state.notes, *chosen = notes;
  for (Note *note = notes; note < notes + MAX_NOTES && (chosen->id != id || chosen->kind != kind); note++) {
    if ((note->id == id && note->kind == kind) || note->time < chosen->time) chosen = note;
  }
  *chosen = (Note){id, kind, cause, run_time(sim)};
}
