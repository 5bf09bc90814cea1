// Interned strings: equal strings have equal handles.
#pragma once

#include "base/array.h"

// An offset into the pool. Zero is the empty string.
typedef uint32_t Text;

// Characters that belong to someone else, and need not end in a zero.
typedef struct {
  const char *chars;
  size_t length;
} Slice;

typedef struct {
  ARRAY(char) chars;
  ARRAY(Text) slots; // an open-addressed hash table
  uint32_t used;
} TextPool;

Text text_intern(xodr_error *error, TextPool *pool, Slice slice);
// Zero if the pool does not hold it.
Text text_find(const TextPool *pool, Slice slice);
// Valid until the next text_intern.
static inline const char *text_chars(const TextPool *pool, Text text) { return text ? pool->chars.items + text : ""; }

Slice slice_of(const char *string);
Slice slice_trim(Slice slice);
// These three ignore the case of ASCII letters.
bool slice_is(Slice slice, const char *word);
bool slice_starts_with(Slice slice, const char *word);
bool slice_contains(Slice slice, const char *word);
