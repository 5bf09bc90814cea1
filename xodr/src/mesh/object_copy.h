// What the meshing of bodies and of outlines share. Both work on one copy of an object: itself, or one of its repeats.
#pragma once

#include "mesh/paint.h"

// An object that is no higher than this, in metres, lies on the road.
#define FLAT 0.03

static inline uint32_t copy_key(const ObjectShape *copy) {
  return OBJECT_KEY_BASE + (uint32_t)(copy->object - copy->map->objects.items);
}

// Points to the canvas that paint of this copy lies on. It lasts until the end of the block.
#define CANVAS_OF(mesher, copy) (&(Canvas){mesher, &(copy)->map->roads.items[(copy)->object->road], (copy)->s})

// Files write 0 for a size that they do not know, and such a size gives way to the usual one.
static inline double size_or(double size, double usual) { return size > NO_SIZE ? size : usual; }

// Tells whether the object is paint on the road, which has no body whatever its height.
static inline bool is_painted(const Object *object) {
  return object->kind >= OBJECT_CROSSWALK && object->kind <= OBJECT_STENCIL;
}

Material object_material(const Object *object);
