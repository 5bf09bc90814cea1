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
