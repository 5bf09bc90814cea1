// Goes from control points to spans, and from spans to the cuts between quads.
#pragma once

#include "sketch/draft.h"

// Adds the spans and cuts of one chain. A closed chain ends at its first point.
void sketch_chain(Sketch *sketch, const SketchedRoad *roads, uint32_t count, bool is_closed);
