// Disjoint sets of numbers. Each entry of `parents` names its parent, and a root names itself.
#pragma once

#include <stdint.h>

static inline uint32_t set_root(uint32_t *parents, uint32_t item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

// The lower of the two roots becomes the root of both.
static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
  uint32_t first = set_root(parents, a), second = set_root(parents, b);
  parents[first > second ? first : second] = first > second ? second : first;
}
