// Lists what is meshed, in pieces small enough for one tile, each with a box that is known before its mesh.
#pragma once

#include "model/map.h"

// Needs the slabs and the anchors.
void tile_items_build(Map *map, xodr_error *error);
