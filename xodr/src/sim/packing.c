#include "sim/packing.h"

#include <string.h>

#define WORD sizeof(uint32_t)

size_t pack_words(const uint32_t *words, size_t group_count, uint8_t *packed) {
  size_t used = 0;
  for (size_t group = 0; group < group_count; group++, words += PACKED_GROUP_WORDS) {
    uint8_t *head = packed + used;
    uint32_t mask = 0;
    used += WORD;
    // Without a branch, which the processor could not predict.
    for (int i = 0; i < PACKED_GROUP_WORDS; i++) {
      memcpy(packed + used, &words[i], WORD);
      mask |= (uint32_t)(words[i] != 0) << i;
      used += WORD * (words[i] != 0);
    }
    memcpy(head, &mask, WORD);
  }
  return used;
}

bool unpack_words(const uint8_t *packed, size_t size, uint32_t *words, size_t group_count) {
  size_t used = 0;
  for (size_t group = 0; group < group_count; group++, words += PACKED_GROUP_WORDS) {
    uint32_t mask = 0;
    if (size - used < WORD) return false;
    memcpy(&mask, packed + used, WORD);
    used += WORD;
    if (size - used < WORD * (size_t)__builtin_popcount(mask)) return false;
    for (; mask; mask &= mask - 1, used += WORD) memcpy(&words[__builtin_ctz(mask)], packed + used, WORD);
  }
  return used == size;
}
