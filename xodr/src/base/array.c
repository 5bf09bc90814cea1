#include "base/array.h"

#include <string.h>

// No array grows past 2 GiB, so that its size in bytes fits every 32-bit integer.
#define MAX_ARRAY_BYTES ((uint64_t)INT32_MAX)

void *array_grow(xodr_error *error, void *items, uint32_t *capacity, uint64_t needed, size_t item_size) {
  uint64_t wanted = (uint64_t)*capacity + *capacity / 2 + 16;
  if (wanted < needed || wanted * item_size > MAX_ARRAY_BYTES) wanted = needed;
  void *grown = wanted * item_size <= MAX_ARRAY_BYTES ? realloc(items, (size_t)(wanted * item_size)) : NULL;
  if (!grown) {
    fail_out_of_memory(error);
    return items;
  }
  *capacity = (uint32_t)wanted;
  return grown;
}

void xodr_free_items(void *items) { free(items); }

static double start_of(const char *record) { return *(const double *)record; }

// Records start with a double, so they are whole words. A call to memcpy costs more than copying so few.
static inline void copy_record(char *to, const char *from, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(double)) memcpy(to + at, from + at, sizeof(double));
}

static void merge_sort(char *items, char *spare, size_t size, size_t count) {
  if (count < 2) return;
  size_t half = count / 2;
  char *right = items + half * size;
  merge_sort(items, spare, size, half);
  merge_sort(right, spare, size, count - half);
  if (start_of(right - size) <= start_of(right)) return;
  memcpy(spare, items, half * size);
  const char *left = spare, *left_end = spare + half * size, *right_end = items + count * size;
  for (char *out = items; left < left_end; out += size) {
    if (right < right_end && start_of(right) < start_of(left)) {
      copy_record(out, right, size);
      right += size;
    } else {
      copy_record(out, left, size);
      left += size;
    }
  }
}

void records_sort(xodr_error *error, void *items, size_t item_size, Range range) {
  if (range.count < 2) return;
  char *first = (char *)items + range.first * item_size;
  size_t ordered = 1;
  while (ordered < range.count && start_of(first + (ordered - 1) * item_size) <= start_of(first + ordered * item_size))
    ordered++;
  if (ordered == range.count) return;
  char *spare = malloc(range.count / 2 * item_size);
  if (spare) merge_sort(first, spare, item_size, range.count);
  else fail_out_of_memory(error);
  free(spare);
}
