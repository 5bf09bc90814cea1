#include "base/text.h"

#include <string.h>

static uint32_t hash_of(Slice slice) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (size_t i = 0; i < slice.length; i++) hash = (hash ^ (uint8_t)slice.chars[i]) * 16777619U;
  return hash ^ (hash >> 15);
}

static bool is_same(const char *held, Slice slice) {
  for (size_t i = 0; i < slice.length; i++) {
    if (held[i] != slice.chars[i]) return false;
  }
  return held[slice.length] == '\0';
}

// The slot that holds the string, or the empty one where it belongs.
static Text *slot_for(const TextPool *pool, Slice slice) {
  uint32_t mask = pool->slots.count - 1;
  for (uint32_t i = hash_of(slice) & mask;; i = (i + 1) & mask) {
    Text *slot = &pool->slots.items[i];

    if (!*slot || is_same(pool->chars.items + *slot, slice)) return slot;
  }
}

static bool grow_table(xodr_error *error, TextPool *pool) {
  uint32_t old_count = pool->slots.count, count = old_count ? 2 * old_count : 256;
  Text *old = pool->slots.items, *slots = calloc(count, sizeof *slots);
  if (!slots) {
    fail_out_of_memory(error);
    return false;
  }
  pool->slots.items = slots;
  pool->slots.count = pool->slots.capacity = count;
  for (uint32_t i = 0; i < old_count; i++) {
    if (old[i]) *slot_for(pool, slice_of(text_chars(pool, old[i]))) = old[i];
  }
  free(old);
  return true;
}

Text text_intern(xodr_error *error, TextPool *pool, Slice slice) {
  if (!slice.length || !RESERVE(error, pool->chars, slice.length + 2)) return 0;
  if (!pool->chars.count) pool->chars.items[pool->chars.count++] = '\0';
  if (2 * pool->used >= pool->slots.count && !grow_table(error, pool)) return 0;
  Text *slot = slot_for(pool, slice);
  if (!*slot) {
    *slot = pool->chars.count;
    memcpy(pool->chars.items + *slot, slice.chars, slice.length);
    pool->chars.items[*slot + slice.length] = '\0';
    pool->chars.count += (uint32_t)slice.length + 1;
    pool->used++;
  }
  return *slot;
}

Text text_find(const TextPool *pool, Slice slice) {
  return slice.length && pool->slots.count ? *slot_for(pool, slice) : 0;
}

Slice slice_of(const char *string) { return (Slice){string, strlen(string)}; }

static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

Slice slice_trim(Slice slice) {
  while (slice.length && is_space(slice.chars[slice.length - 1])) slice.length--;
  while (slice.length && is_space(slice.chars[0])) slice = (Slice){slice.chars + 1, slice.length - 1};
  return slice;
}

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool slice_starts_with(Slice slice, const char *word) {
  for (size_t i = 0; word[i]; i++) {
    if (i == slice.length || lower(slice.chars[i]) != lower(word[i])) return false;
  }
  return true;
}

bool slice_is(Slice slice, const char *word) { return slice_starts_with(slice, word) && strlen(word) == slice.length; }

bool slice_contains(Slice slice, const char *word) {
  for (size_t i = 0; i < slice.length; i++) {
    if (slice_starts_with((Slice){slice.chars + i, slice.length - i}, word)) return true;
  }
  return false;
}
