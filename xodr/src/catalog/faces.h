// Faces are the pictures on signs and stencils. They serve drawing alone: what a signal means is in Signal.meaning.
#pragma once

#include "model/map.h"

// The size of a label in bytes, with the zero that ends it. A longer text is cut.
enum { LABEL_SIZE = 24 };

// Both return the face's index in `map->faces`, and add the face if it is new.
uint32_t add_face(xodr_error *error, Map *map, Face face);
uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label, bool is_crossed_out);

// Writes the label of a face with this set of arrows. An empty set is drawn as straight on.
void arrow_label(uint8_t arrows, char label[LABEL_SIZE]);

// A sign is this many metres wide and high where the file does not say.
#define SIGN_SIZE 0.75
// A sign or a light that is lower than this, in metres, was placed by its foot.
#define GROUND_LEVEL 1.0

static inline double size_within(double size, double low, double high, double usual) {
  return size >= low && size <= high ? size : usual;
}

static inline bool is_light_face(xodr_face_kind kind) {
  return kind == XODR_FACE_TRAFFIC_LIGHT || kind == XODR_FACE_PEDESTRIAN_LIGHT;
}

// Returns the width and the height, in metres, at which a signal that stands is drawn.
Vec2 plate_size(const Signal *signal, xodr_face_kind kind);
