// Reads what producers encode in the names of signals and objects. Each slice must end in a zero, as a map's do.
#pragma once

#include "catalog/faces.h"

// Returns the value of the first run of digits, or NaN if the text has no digit.
double first_number(Slice text);

// Writes the label of an arrow's face, from a name such as "arrowStraightLeft" or RoadRunner's "ArrowType4L".
void arrow_label(Slice name, char label[LABEL_SIZE]);
