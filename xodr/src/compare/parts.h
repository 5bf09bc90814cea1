// The parts of a comparison. The first pairs the roads, which all the others need.
#pragma once

#include "compare/comparison.h"

void compare_roads(Comparison *comparison);
void compare_links(Comparison *comparison);
void compare_junctions(Comparison *comparison);
// This compares the controllers too.
void compare_signals(Comparison *comparison);
void compare_objects(Comparison *comparison);
