// Decides what a signal or object is, from the codes of its country and the names that producers use.
#pragma once

#include "model/map.h"

// Sets `face` and `speed_limit`.
void classify_signal(xodr_error *error, Map *map, Signal *signal);
// Sets `kind` and `face`.
void classify_object(xodr_error *error, Map *map, Object *object);
