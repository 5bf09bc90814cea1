// Finds out whether paint has any need to look for the topmost road, which is most of the cost of laying it.
#pragma once

#include "mesh/buffers.h"

// Tells whether all roadways around the item that is being meshed lie in one horizontal plane. It looks only once for
// each item.
bool is_on_level_ground(Mesher *mesher);
