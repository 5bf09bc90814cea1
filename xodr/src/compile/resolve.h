// Indexes the ids once the whole file is read, turns references into indices, and reports those that dangle.
#pragma once

#include "model/map.h"

void resolve_ids(Map *map, Reporter *reporter);
