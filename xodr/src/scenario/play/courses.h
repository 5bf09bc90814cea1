// Lays routes through the map.
#pragma once

#include "scenario/play/run.h"

// Adds the legs from one spot to another. An empty course starts the way that `from` faces, if that leads there.
// Returns false if nothing does.
bool extend_course(Run *run, Course *course, const Spot *from, const Spot *to, Strategy strategy);
// Returns the first leg from `first` on, and then from the start, that runs as this way does, or NONE.
uint32_t find_leg(const Map *map, const Course *course, Way way, uint32_t first);
