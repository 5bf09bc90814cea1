// Loads only the part of a map in which speed signs can bear on one road, which costs far less than the whole.
#pragma once

#include "edit/records.h"

// This lasts until the document changes. Its owner frees the array.
typedef struct {
  bool *is_speed_sign; // By element, this is true for the first signal of each id that may set or end a speed.
  bool has_zone; // A zone holds through junctions, and so may reach any road.
} SpeedSigns;

SpeedSigns find_speed_signs(Document *document);
// Loads the roads that are joined to this one without a junction, and those that hold the signals they refer to.
// The caller frees the map. It is NULL if it does not load, or if no speed sign stands on those roads.
xodr_map *load_joined_roads(Document *document, const SpeedSigns *signs, Element road);
