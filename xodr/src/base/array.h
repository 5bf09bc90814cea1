// Growable arrays. A zeroed one is empty; free its `items` when done. The public lists have the same members, so these
// macros fill them too.
#pragma once

#include <stdlib.h>

#include "base/error.h"

#define NONE XODR_NONE
#define LENGTH_OF(fixed) (sizeof(fixed) / sizeof(fixed)[0])

// A run of items in an array. Indices survive growth and copying, where pointers would not.
typedef struct {
  uint32_t first, count;
} Range;

static inline uint32_t range_end(Range range) { return range.first + range.count; }

#define ARRAY(Type) \
  struct { \
    Type *items; \
    uint32_t count, capacity; \
  }

// On failure it records the error, and gives the old items with the capacity unchanged.
void *array_grow(xodr_error *error, void *items, uint32_t *capacity, uint64_t needed, size_t item_size);

// Returns room for `count` items, all zero, which the caller frees. On failure it records the error, and returns NULL.
static inline void *allocate_zeroed(xodr_error *error, size_t count, size_t item_size) {
  void *items = calloc(count ? count : 1, item_size);
  if (!items) fail_out_of_memory(error);
  return items;
}

// Whether there now is room for `extra` more items.
#define RESERVE(error, array, extra) \
  ((uint64_t)(array).count + (extra) <= (array).capacity || \
   ((array).items = \
        array_grow(error, (array).items, &(array).capacity, (uint64_t)(array).count + (extra), sizeof *(array).items), \
    (uint64_t)(array).count + (extra) <= (array).capacity))

// Appends a value, or records the lack of memory. The value must not point into the array.
#define PUSH(error, array, ...) \
  do { \
    if (RESERVE(error, array, 1)) { \
      (array).items[(array).count] = (__VA_ARGS__); \
      (array).count++; \
    } \
  } while (0)

// The items appended since the array had `start` of them.
#define SINCE(array, start) ((Range){(start), (array).count - (start)})

// A pointer to the first item of a range, or NULL if the range is empty.
#define FIRST_OF(array, range) ((range).count ? &(array).items[(range).first] : NULL)

#define FOR_RANGE(index, range) for (uint32_t index = (range).first; (index) < range_end(range); (index)++)

// ---- Records: structs whose first member is the double that they are ordered by.

// The last record of the range that starts at or before `s`, or NONE.
static inline uint32_t records_find(const void *items, size_t item_size, Range range, double s) {
  uint32_t low = range.first, high = range_end(range);
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (*(const double *)((const char *)items + middle * item_size) <= s) low = middle + 1;
    else high = middle;
  }
  return low > range.first ? low - 1 : NONE;
}

// A stable sort, so that the later of two records at one s still wins.
void records_sort(xodr_error *error, void *items, size_t item_size, Range range);

#define FIND_RECORD(array, range, s) records_find((array).items, sizeof *(array).items, range, s)
#define SORT_RECORDS(error, array, range) records_sort(error, (array).items, sizeof *(array).items, range)
