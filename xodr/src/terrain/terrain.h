// The terrain that the public API hands out.
#pragma once

#include <xodr/terrain.h>

#include "terrain/grid.h"

struct xodr_terrain {
  Grid grid;
};
