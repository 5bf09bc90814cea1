// Looks a signal's type and subtype up in the table of its country.
#pragma once

#include "model/map.h"

// A code has room for this many bytes, with the zero that ends it. No table has a longer one.
enum { CODE_SIZE = 48 };
// A code is spelt with this many bytes before it, which name its country.
enum { COUNTRY_PREFIX = 3 };

// Writes a type and a subtype as one code in lower case, such as "274-60" or "r2-1", however the file spells them.
void signal_code(Slice type, Slice subtype, char code[CODE_SIZE]);
// Whether a type or a subtype says anything. Files write "-1" or "none" where it does not.
bool is_code_given(Slice part);
bool is_same_country(Slice first, Slice second);

typedef struct {
  xodr_meaning meaning; // XODR_MEANING_OTHER if no table has the code
  uint8_t arrows;
  // A speed sign's subtype may give its speed, in the country's own unit. If that can be read in two ways, the second
  // is here too. Each is NaN otherwise.
  double speeds[2];
  double value_scale; // A small value without a unit counts in this many km/h.
  bool is_in_miles;
  char spelt[COUNTRY_PREFIX + CODE_SIZE]; // The country and the code, as xodr_face has them.
} CodeMeaning;

// `country` is the signal's own, or else its road's.
CodeMeaning look_up_code(const Map *map, const Signal *signal, Slice country);
