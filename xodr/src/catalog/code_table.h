// The form of each country's table of codes.
#pragma once

#include "model/map.h"

// A row matches a signal whose code, as signal_code spells it, starts with the pattern and has no digit right after it.
// In a pattern, # stands for any digit, a final * lets digits follow, and a final $ lets nothing follow. The first row
// that matches is used, so the general ones come last. A table ends with an empty row.
typedef struct {
  char pattern[12];
  uint8_t meaning, arrows;
} CodeRow;

enum {
  TO_LEFT = 1 << XODR_ARROW_LEFT,
  AHEAD = 1 << XODR_ARROW_STRAIGHT,
  TO_RIGHT = 1 << XODR_ARROW_RIGHT,
  BACK = 1 << XODR_ARROW_BACK,
  MERGE_LEFT = 1 << XODR_ARROW_MERGE_LEFT,
  MERGE_RIGHT = 1 << XODR_ARROW_MERGE_RIGHT
};

// clang-format off
#define CODE(pattern, ...) {pattern, XODR_MEANING_##__VA_ARGS__}
// clang-format on

extern const CodeRow OPENDRIVE_CODES[], GERMAN_CODES[], US_CODES[], CHINESE_CODES[], SWEDISH_CODES[];
