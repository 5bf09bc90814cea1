// Describes a mesher's buffers to the callers of the public API.
#pragma once

#include "mesh/buffers.h"

// Fills the mesher's `groups` with one for each shape that it has copies of, and returns their number.
uint32_t group_instances(Mesher *mesher);
