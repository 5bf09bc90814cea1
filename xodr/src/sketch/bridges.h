// Lifts one road over another, on a deck between two ramps.
#pragma once

#include "sketch/draft.h"

// Sets the kind of the contacts that these bridges name.
void choose_bridges(Sketch *sketch, const xodr_sketch_bridge *bridges, uint32_t count);
// Gives the cuts their rise, once the junctions are made. A bridge that has no room is reported.
void raise_bridges(Sketch *sketch);
// Whether the road is a bridge here, and not an embankment.
bool is_on_deck(const Cut *cut);
