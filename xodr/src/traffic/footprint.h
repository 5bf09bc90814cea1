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

#define MAX_SWEPT_TURN 0.8 // A vehicle is taken to straighten its wheels after this many radians.

// Returns a box from a vehicle's present rear to where its front will be after some metres, on a bend of this curvature.
static inline Footprint footprint_swept(const Footprint *box, double metres, double curvature) {
  Vec2 half_turn = direction_of(clamp(metres * curvature, -MAX_SWEPT_TURN, MAX_SWEPT_TURN) / 2);
  Vec2 ahead = rotate2(box->direction, half_turn);
  Footprint swept = {moved(box->centre, (Vec3){ahead.x, ahead.y, 0}, metres / 2), ahead, 0, box->half_width};
  swept.half_length = fabs(metres) / 2 + box->half_length * half_turn.x;
  // The rear lies inside the bend's chord as the front does, so the box moves that way too.
  swept.centre = moved(swept.centre, (Vec3){-ahead.y, ahead.x, 0}, box->half_length * half_turn.y);
  return swept;
}
