// Works out the speed on a sign from its value, its unit and its code, which real files often contradict.
#pragma once

#include "catalog/codes.h"

typedef struct {
  double speed; // m/s; NaN if nothing gives one
  bool is_in_miles; // Whether the sign shows mph.
  const char *doubt; // Why the result may be wrong, as the end of a sentence; or NULL.
} SpeedReading;

SpeedReading read_speed(double value, Slice unit, const CodeMeaning *code);
