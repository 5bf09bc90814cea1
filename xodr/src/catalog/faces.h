// Faces are the pictures on signs and stencils. They serve drawing alone: what a signal means is in Signal.meaning.
#pragma once

#include "model/map.h"

// The size of a label in bytes, with the zero that ends it. A longer text is cut.
enum { LABEL_SIZE = 24 };

// Returns the face's index in `map->faces`, and adds the face if it is new.
uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label, bool is_crossed_out);

// Writes the label of a face with this set of arrows. An empty set is drawn as straight on.
void arrow_label(uint8_t arrows, char label[LABEL_SIZE]);
