// Once the whole file is read: indexes the ids, and turns names into indices.
#pragma once

#include "model/map.h"

void resolve_ids(Map *map, Reporter *reporter);
