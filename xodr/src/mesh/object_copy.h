// What the meshing of bodies and of outlines share. Both work on one copy of an object: itself, or one of its repeats.
#pragma once

#include "mesh/paint.h"

// An object that is no higher than this, in metres, lies on the road.
#define FLAT 0.03
// A size up to this, in metres, counts as not given.
#define NO_SIZE 1e-3

typedef struct {
  const Object *object;
  uint32_t key;
  double s, t;
  double length, width, height, radius; // Each is NaN where the file gives none.
  Placement at;
  Canvas canvas;
} ObjectCopy;

// Files write 0 for a size that they do not know, and such a size gives way to the usual one.
static inline double size_or(double size, double usual) { return size > NO_SIZE ? size : usual; }

// Tells whether the object is paint on the road, which has no body whatever its height.
static inline bool is_painted(const Object *object) {
  return object->kind >= OBJECT_CROSSWALK && object->kind <= OBJECT_STENCIL;
}

Material object_material(const Object *object);
