// Checks the options of a run.
#pragma once

#include <xodr/sim.h>

// Fails with "invalid-argument", and names the first number that is out of its range. Returns whether all are in range.
bool require_sim_options(xodr_error *error, const xodr_sim_options *options);
