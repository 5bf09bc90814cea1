// Joins supplementary plates to the signs that they narrow down.
#pragma once

#include "model/map.h"

// It needs each signal's own meaning to be set.
void attach_plates(Map *map, Reporter *reporter);
