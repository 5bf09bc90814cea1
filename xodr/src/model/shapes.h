// The shape of an object: its size, its outlines, and the lines that follow them. Meshes and queries both ask here.
#pragma once

#include "model/placement.h"

// A size up to this, in metres, counts as not given.
#define NO_SIZE 1e-3

// One copy of an object: itself, or one of its repeats.
typedef struct {
  const Map *map;
  const Object *object;
  double s, t;
  double length, width, height, radius; // Each is NaN where the file gives none.
  Placement at;
} ObjectShape;

typedef ARRAY(Vec3) Points;

ObjectShape object_shape(const Map *map, const Object *object);
// Returns the copy that lies `ds` along the repeat.
ObjectShape repeated_shape(const ObjectShape *original, const Repeat *repeat, double ds);

Vec3 corner_point(const ObjectShape *shape, const Corner *corner);
// The corners of the box are numbered from 0: rear right, front right, front left and rear left.
Vec3 footprint_corner(const ObjectShape *shape, int index);
// Replaces the points by those that a marking or a border runs through. A closed line ends where it started.
void marking_path(xodr_error *error, const ObjectShape *shape, const Marking *marking, Points *points);
