// Finds signals and objects by place.
#pragma once

#include "model/map.h"

typedef struct {
  double distance; // in plan, to its nearest anchor
  uint32_t key;
} Nearby;

typedef ARRAY(Nearby) NearbyList;
typedef ARRAY(uint32_t) Keys;

void anchors_build(Map *map, xodr_error *error);
// The nearest `count` signals or objects, by the base of their keys, nearest first.
void anchors_nearest(const Map *map, xodr_error *error, uint32_t key_base, Vec2 point, uint32_t count,
                     double max_distance, NearbyList *found);
// Appends a key for each anchor in the box.
void anchors_within(const Map *map, xodr_error *error, const Box *box, Keys *keys);
