// Decimal numbers, read without regard to the locale and several times faster than strtod.
#pragma once

#include "base/text.h"

typedef enum {
  NUMBER_CLEAN,
  NUMBER_ODD, // not legal, but with an obvious value: 1,5 or 0.0+00 or 1.5D0
  NUMBER_INVALID, // `value` is untouched
} NumberKind;

NumberKind number_parse(Slice text, double *value);
