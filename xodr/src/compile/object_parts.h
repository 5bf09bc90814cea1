// Relates the parts of objects to each other: holes to the outlines around them, and borders to their outlines.
#pragma once

#include "model/map.h"

void compile_object_parts(Map *map, Reporter *reporter);
