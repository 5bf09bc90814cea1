// Renumbers lanes, and all that names them, when a road gains or loses one.
#pragma once

#include "edit/stretch.h"

// `pivots` has the id of the lane that comes or goes in each of the road's sections, or 0. The caller stages that lane.
void stage_renumbering(Document *document, const Stretch *stretch, const int32_t *pivots, bool adds);
