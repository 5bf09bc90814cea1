// Seeded hills. Links store only their settings, so the heights for a seed must never change.
#include "terrain/grid.h"

enum { OCTAVES = 5 };

// From -1 to 1.
static double lattice(uint32_t seed, double column, double row, uint32_t axis) {
  uint32_t bits = seed * 0x9E3779B1U + (uint32_t)(int64_t)column * 0x85EBCA77U + (uint32_t)(int64_t)row * 0xC2B2AE3DU +
                  axis * 0x27D4EB2FU;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 12) * 0x297A2D39U;
  return (bits ^ bits >> 15) / 2147483648.0 - 1;
}

static double eased(double share) { return share * share * share * (10 + share * (6 * share - 15)); }

// Gradient noise, with one random slope at each whole place.
static double noise(uint32_t seed, double x, double y) {
  double column = floor(x), row = floor(y), corners[4];
  for (int i = 0; i < 4; i++) {
    double u = column + (i & 1), v = row + (i >> 1);
    corners[i] = lattice(seed, u, v, 0) * (x - u) + lattice(seed, u, v, 1) * (y - v);
  }
  double across = eased(x - column);
  return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across), eased(y - row));
}

double hills_at(uint32_t seed, double spacing, double x, double y) {
  Vec2 at = {x / spacing + 0.31, y / spacing + 0.57};
  double sum = 0.5, weight = 0.85;
  for (uint32_t octave = 0; octave < OCTAVES; octave++) {
    sum += weight * noise(seed * OCTAVES + octave, at.x, at.y);
    weight *= 0.36;
    at = rotate2(at, (Vec2){1.6, 1.2}); // twice as fine, and turned so that the lattices do not line up
  }
  return sum;
}
