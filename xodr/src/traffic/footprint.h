// The rectangle that a vehicle covers in plan.
#pragma once

#include "geom/vector.h"

typedef struct {
  Vec3 centre;
  Vec2 direction;
  double half_length, half_width;
} Footprint;

#define LEVEL_HEIGHT 2.5 // metres: what is further apart in z is on another level

// Half of its extent along a unit vector.
static inline double footprint_reach(const Footprint *box, Vec2 axis) {
  return box->half_length * fabs(box->direction.x * axis.x + box->direction.y * axis.y) +
         box->half_width * fabs(box->direction.x * axis.y - box->direction.y * axis.x);
}

static inline bool footprints_overlap(const Footprint *a, const Footprint *b) {
  Vec3 apart = subtract(b->centre, a->centre);
  double most = a->half_length + a->half_width + b->half_length + b->half_width;
  if (apart.x * apart.x + apart.y * apart.y > most * most || fabs(apart.z) > LEVEL_HEIGHT) return false;
  const Vec2 axes[] = {
      a->direction, {-a->direction.y, a->direction.x}, b->direction, {-b->direction.y, b->direction.x}};
  for (int i = 0; i < 4; i++) {
    if (fabs(apart.x * axes[i].x + apart.y * axes[i].y) > footprint_reach(a, axes[i]) + footprint_reach(b, axes[i]))
      return false;
  }
  return true;
}
