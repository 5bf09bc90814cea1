// Seeded random numbers (Steele, Lea and Flood's SplitMix64, 2014).
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

// From 0 up to, but not including, 1.
static inline double random_share(Random *random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
  return (double)((bits ^ bits >> 31) >> 11) / 9007199254740992.0;
}

static inline uint32_t random_below(Random *random, uint32_t count) { return (uint32_t)(random_share(random) * count); }
