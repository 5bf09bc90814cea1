// Faces are the pictures on signs and stencils. They serve drawing alone: what a signal means is in Signal.kind.
#pragma once

#include "model/map.h"

// The size of a label in bytes, with the zero that ends it. A longer text is cut.
enum { LABEL_SIZE = 24 };

// Returns the face's index in `map->faces`, and adds the face if it is new.
uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label);

// Returns the kind of face that shows a signal of this kind.
xodr_face_kind face_for_signal(xodr_signal_kind kind);
