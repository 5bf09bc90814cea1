#include "random.h"

#include <xodr/unstable/sim.h>

static uint64_t state;

void boundary_seed_random(uint64_t seed) { state = ~seed; }

double boundary_random(void) { return xodr_random_share(&state); }
