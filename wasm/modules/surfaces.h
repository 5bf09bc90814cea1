// The module that meshes a copy of a map for exports and navigation meshes.
#include <xodr/unstable/copy.h>
#include <xodr/unstable/lane_lines.h>
#include <xodr/unstable/surfaces.h>

#include "../export.h"

// Taking a copy of a map
EXPORT(xodr_get_map_block);
EXPORT(xodr_map_from_block);

// Meshes and plans
EXPORT(xodr_surfaces_create);
EXPORT(xodr_surfaces_expect);
EXPORT(xodr_surfaces_mesh);
EXPORT(xodr_total_section_count);
EXPORT(xodr_surfaces_plan_lanes);
EXPORT(xodr_surfaces_count_points);
EXPORT(xodr_get_plan);

// Lines along lanes
EXPORT(xodr_lane_line_points);
EXPORT(xodr_limit_stretches);
EXPORT(xodr_get_link_line);
EXPORT(xodr_get_border_piece);
EXPORT(xodr_get_mark_line);
EXPORT(xodr_get_lane_properties);

// Naming their lanes
EXPORT(xodr_get_lane);
