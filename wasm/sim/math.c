// The functions whose last digits differ between JavaScript engines, for controllers that must replay exactly.
#include "../boundary.h"
#include "sim/random.h"

#define UNARY(name) \
  EXPORT(math_##name) double math_##name(double x) { return name(x); }
#define BINARY(name) \
  EXPORT(math_##name) double math_##name(double x, double y) { return name(x, y); }

// clang-format off
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh)
UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(exp) UNARY(expm1) UNARY(log) UNARY(log1p) UNARY(log2) UNARY(log10)
UNARY(cbrt) BINARY(atan2) BINARY(pow) BINARY(hypot)

static Random generator;
// clang-format on

EXPORT(seedRandom) void seed_random(double seed) { generator.state = ~(uint64_t)(int64_t)seed; }
EXPORT(math_random) double math_random(void) { return random_share(&generator); }
