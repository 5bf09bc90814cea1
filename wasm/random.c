#include "random.h"

#include <xodr/unstable/sim.h>

static uint64_t state;

void boundary_seed_random(uint64_t seed) { state = ~seed; }

uint64_t boundary_random_seed(void) { return ~state; }

double boundary_random(void) { return xodr_random_share(&state); }
