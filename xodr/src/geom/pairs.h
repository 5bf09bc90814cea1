// Two numbers or two points at once, for the processor's vector unit. Each half rounds exactly as in vector.h.
#pragma once

#include "geom/vector.h"

typedef double Pair __attribute__((vector_size(16)));
// A comparison of pairs gives one of these, with all bits set in each half for which it holds.
typedef int64_t PairMask __attribute__((vector_size(16)));

typedef struct {
  Pair x, y, z;
} Vec3Pair;

// These are a few instructions each, and a call would pass their structs through memory.
#define PAIRWISE static inline __attribute__((always_inline))

PAIRWISE Pair twice(double value) { return (Pair){value, value}; }
PAIRWISE Pair pair_choose(PairMask mask, Pair a, Pair b) {
  return (Pair)((mask & (PairMask)a) | (~mask & (PairMask)b));
}
PAIRWISE Pair pair_lesser(Pair a, Pair b) { return pair_choose((PairMask)(a < b), a, b); }
PAIRWISE Pair pair_greater(Pair a, Pair b) { return pair_choose((PairMask)(a > b), a, b); }
PAIRWISE Pair pair_size(Pair value) { return (Pair)((PairMask)value & INT64_MAX); }
PAIRWISE Pair pair_root(Pair value) { return (Pair){sqrt(value[0]), sqrt(value[1])}; }
PAIRWISE bool holds_for_either(PairMask mask) { return mask[0] | mask[1]; }

PAIRWISE Vec3Pair point_pair(const Vec3 *first, const Vec3 *second) {
  return (Vec3Pair){{first->x, second->x}, {first->y, second->y}, {first->z, second->z}};
}
PAIRWISE Vec3Pair pair_add(Vec3Pair a, Vec3Pair b) { return (Vec3Pair){a.x + b.x, a.y + b.y, a.z + b.z}; }
PAIRWISE Vec3Pair pair_subtract(Vec3Pair a, Vec3Pair b) { return (Vec3Pair){a.x - b.x, a.y - b.y, a.z - b.z}; }
PAIRWISE Vec3Pair pair_scaled(Vec3Pair v, Pair by) { return (Vec3Pair){v.x * by, v.y * by, v.z * by}; }
PAIRWISE Pair pair_dot(Vec3Pair a, Vec3Pair b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
