// Visits the map's signals and objects, each with the element that it was made from. The pairing must have a map.
#pragma once

#include "check/quality/pairing.h"

void visit_signals(const Pairing *pairing,
                   void (*visit)(const Pairing *pairing, Element element, const Signal *signal));
// This leaves out bridges and tunnels.
void visit_objects(const Pairing *pairing,
                   void (*visit)(const Pairing *pairing, Element element, const Object *object));
