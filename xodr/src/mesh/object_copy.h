// One copy of an object: the object itself, or one of its repeats.
#pragma once

#include "mesh/paint.h"

#define FLAT 0.03 // metres; an object no higher than this lies on the road

typedef struct {
  const Object *object;
  uint32_t key;
  double s, t;
  double length, width, height, radius; // NaN where the file gives none
  Placement at;
  Canvas canvas;
} ObjectCopy;

// Files write 0 for a size that they do not know.
static inline double size_or(double size, double usual) { return size > 1e-3 ? size : usual; }

Material object_material(const Object *object);
// Draws the copy's outlines, or its footprint if it is flat, and its markings. False if it still needs a body.
bool mesh_outlines(Mesher *mesher, const ObjectCopy *copy);
// A sign of this size on a pole. The pole stands at `at`, and the sign's bottom edge is `clearance` above it.
void mesh_sign(Mesher *mesher, const Placement *at, double clearance, Vec2 size, uint32_t key, uint32_t face);
