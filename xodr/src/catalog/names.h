// Reads what producers encode in the names of signals and objects. Each slice must end in a zero, as a map's do.
#pragma once

#include "model/map.h"

// Returns the value of the first run of digits, or NaN if the text has no digit.
double first_number(Slice text);

// Returns the set of directions in a name such as "arrowStraightLeft" or RoadRunner's "ArrowType4L". It may be empty.
uint8_t arrows_in_name(Slice name);

// Guesses from the words in a signal's name, type and subtype. Returns XODR_MEANING_OTHER if they tell nothing.
xodr_meaning meaning_by_name(const Map *map, const Signal *signal);
