// The parts of starting and stepping a run, for a scenario that moves the actors and the ego between them.
#pragma once

#include "sim/ego.h"

// The options must be valid, and their ego is ignored. `ego` may be NULL, but `error` may not.
Simulation *start_simulation(const Map *map, xodr_sim_options chosen, const EgoStart *ego, xodr_error *error);
// Forgets the collisions of the last step.
void begin_step(Simulation *sim);
// Moves everyone.
void begin_tick(Simulation *sim);
// Finds where that has brought the ego, and judges it.
void end_tick(Simulation *sim);
