// Decides who must give way, of the ego and another vehicle that meet at a junction.
#pragma once

#include "sim/score/driving.h"

typedef struct {
  xodr_cause cause; // It is XODR_CAUSE_NONE if neither must, or they do not meet at a junction.
  bool ego_yields;
} Precedence;

// Whether the ego is where a right of way could apply.
bool is_at_junction(const Simulation *sim);
// `way` holds a pose of the other for each metre, from where it is now to where they meet.
Precedence find_precedence(Simulation *sim, const Footprint *way, uint32_t count);
// Does the same for an ego that has yet to get there, and will be on one of its `own` ways.
Precedence foresee_precedence(Simulation *sim, const Way *own, uint32_t own_count, const Footprint *way,
                              uint32_t count);
