// Says what a signal's <semantics> mean.
#pragma once

#include "catalog/codes.h"

// Changes the signal by each of these semantics. `code` helps with a speed that has no unit.
void apply_semantics(const Map *map, Signal *signal, Range semantics, const CodeMeaning *code);

// Returns a distance in metres, or NaN if there is none. Without a unit it is in metres.
double read_distance(double value, Slice unit);
