// Decides what a signal or an object is, from the codes of its country and the names that producers use.
#pragma once

#include "model/map.h"

// Sets what the signal means, in `kind` and `speed_limit`, and then the `face` that shows this.
void classify_signal(xodr_error *error, Map *map, Signal *signal);

// Sets the object's `kind`. It also sets the `face` of a sign or a stencil, and the `color` that a name implies.
void classify_object(xodr_error *error, Map *map, Object *object);
