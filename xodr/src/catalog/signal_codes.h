// The codes that national catalogues give to signs, as tables by country.
#pragma once

#include "model/map.h"

// Returns what the signal's type and subtype stand for, or XODR_SIGNAL_OTHER if no table has them.
xodr_signal_kind kind_by_code(const Map *map, const Signal *signal);

// Returns the number on a speed sign, in the sign's own unit, or NaN if neither its value nor its code gives one.
double posted_speed(const Map *map, const Signal *signal);

// Returns the unit of a speed sign that names none, such as "km/h".
const char *usual_speed_unit(const Map *map, const Signal *signal);
