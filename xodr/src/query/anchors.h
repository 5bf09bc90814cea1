// Finds signals and objects by place. Each has one anchor or more in an R-tree.
#pragma once

#include "model/map.h"

void anchors_build(Map *map, xodr_error *error);
// Appends a key for each anchor in the box, so a key may come several times.
void anchors_within(const Map *map, xodr_error *error, const Box *box, xodr_keys *keys);
