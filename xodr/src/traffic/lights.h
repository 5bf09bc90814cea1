// Switches the lights. Each phase is green for as long as cars keep coming, within limits, and then the next has its
// turn.
#pragma once

#include "traffic/traffic_state.h"

void step_lights(Traffic *traffic);

// Returns the phase of the first light on a path, or NULL if it has none.
Phase *first_light(Network *network, const Path *path);
// Keeps a phase green a little longer, for a car that can go.
void extend_green(Phase *phase, double time);
// A car that was let in at the first light of its path cannot stop at a later one. From the start of its escort to the
// end, those lights show green.
void start_escort(Network *network, const Path *path);
void end_escort(Network *network, const Path *path);
