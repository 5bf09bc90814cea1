// The list of lane positions that the last query found.
#pragma once

#include "boundary.h"

typedef struct {
  double key, road, section, lane, s, t, offset, lateral, distance;
  Vec3 position;
  double confidence; // of a match
} Position;

_Static_assert(sizeof(Position) == 13 * sizeof(double), "readPosition in web/core/engine.ts");

// Also clears the last error.
void begin_positions(void);
// A key of 0 stands for no position.
void add_position(const xodr_match *match, double confidence);
// Their number, or -1 after an error.
int32_t end_positions(void);
int32_t list_positions(const xodr_match *matches, uint32_t count);
