// Surveys record paint twice: as a signal, which says what it means, and as an object, which gives its true shape.
#pragma once

#include "model/placement.h"

// Takes the face from each painted signal that an object shows too, so that only the object is drawn. An object whose
// outline only bounds a crosswalk or a word gets the face of that. It needs the anchors and the signals' faces.
void pair_paint(Map *map, xodr_error *error);

static inline bool shows_crosswalk(const Map *map, const Object *object) {
  return object->kind == OBJECT_CROSSWALK ||
         (object->face != NONE && map->faces.items[object->face].kind == XODR_FACE_CROSSWALK);
}

// Returns the point's coordinates in an upright placement.
static inline Vec3 seen_from(const Placement *at, Vec3 point) {
  Vec3 away = subtract(point, at->origin);
  return (Vec3){dot(away, at->x), dot(away, at->y), away.z};
}
