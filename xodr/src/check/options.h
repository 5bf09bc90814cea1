// Checks the options of a check.
#pragma once

#include "check/check.h"

// Fails with "invalid-argument" on a tolerance that makes no sense.
bool require_tolerances(xodr_error *error, const xodr_tolerances *tolerances);
