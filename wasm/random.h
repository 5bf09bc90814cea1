// The one generator of random numbers that an instance keeps for TypeScript: for Math.random in a controller, or a
// crowd.
#pragma once

#include <stdint.h>

// Its numbers differ from those that a run's traffic draws from the same seed.
void boundary_seed_random(uint64_t seed);
// Returns the seed with which it would go on as it will now.
uint64_t boundary_random_seed(void);
// Returns a number from 0 up to, but not including, 1.
double boundary_random(void);
