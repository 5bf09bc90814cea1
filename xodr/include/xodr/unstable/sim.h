// What the web's simulation needs beyond the public API.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../sim.h"

// These return the least and the greatest value of `tick`, and of each number of the chassis and the radar.
xodr_sim_options xodr_sim_least(void);
xodr_sim_options xodr_sim_most(void);

// Advances a generator like the simulation's own, and returns a number from 0 up to, but not including, 1.
double xodr_random_share(uint64_t *state);
