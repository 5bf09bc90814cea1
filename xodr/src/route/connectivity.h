// Finds the lanes for traffic that lead nowhere, and those that cannot be reached.
#pragma once

#include "route/permissions.h"

enum { DEAD_END = 1, UNREACHABLE = 2 };

// Sets those flags for each lane, by index. A dead end has no way on, even by changing lanes. A lane is unreachable if
// no loop of a main network leads to it; in a map without loops, if it has no way in. A main network is over half the
// size of the largest.
void find_connectivity(const Map *map, xodr_error *error, uint8_t *flags);
