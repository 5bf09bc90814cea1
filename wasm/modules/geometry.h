// The module of laneway/geometry, which needs no map.
#include <xodr/geometry.h>

#include "../export.h"

// Curves
EXPORT(xodr_cubic_value);
EXPORT(xodr_cubic_slope);
EXPORT(xodr_cubic_shift);
EXPORT(xodr_cubic_scale);
EXPORT(xodr_cubic_sum);
EXPORT(xodr_nearest_on_arc);

// CARLA's and Unreal's frames
EXPORT(xodr_box_to_engine);
EXPORT(xodr_box_from_engine);

// The R-tree
EXPORT(xodr_rtree_create);
EXPORT(xodr_rtree_free);
EXPORT(xodr_rtree_add);
EXPORT(xodr_rtree_nearest);
EXPORT(xodr_rtree_within);
EXPORT(xodr_rtree_crossing);
