// Says whether the bare expression of a condition is true now, without its edge or its delay.
#pragma once

#include "scenario/play/run.h"

// This is for a condition on an entity, which must be in the world.
bool holds_for(Run *run, const Condition *condition, const Body *body);
// This is for any other but a transition.
bool holds_by_value(const Run *run, const Condition *condition);
// Returns the seconds since 1970 on the scenario's clock, or NaN.
double date_time_of(const Run *run);
