// The module of laneway/terrain. An instance holds one terrain.
#include <xodr/sketch.h>
#include <xodr/unstable/copy.h>
#include <xodr/unstable/patches.h>

#include "../export.h"

// Taking a copy of a map
EXPORT(xodr_get_map_block);
EXPORT(xodr_map_from_block);

// Making and measuring
EXPORT(xodr_terrain_allocate);
EXPORT(xodr_terrain_complete);
EXPORT(xodr_hill_defaults);
EXPORT(xodr_terrain_hills);
EXPORT(xodr_ground_defaults);
EXPORT(xodr_ground_start);
EXPORT(xodr_ground_step);
EXPORT(xodr_ground_finish);
EXPORT(xodr_terrain_grid);
EXPORT(xodr_terrain_heights);
EXPORT(xodr_terrain_bounds);
EXPORT(xodr_terrain_height);
EXPORT(xodr_terrain_raycast);

// Drawing
EXPORT(xodr_terrain_normals);
EXPORT(xodr_patches_create);
EXPORT(xodr_patches_prepare);
EXPORT(xodr_patches_free);
EXPORT(xodr_patches_choose);
EXPORT(xodr_patches_mesh);

// Sketching roads
EXPORT(xodr_sketch_defaults);
EXPORT(xodr_sketcher_create);
EXPORT(xodr_sketcher_free);
EXPORT(xodr_sketch_network);
EXPORT(xodr_sketch_junction_count);
EXPORT(xodr_sketch_get_crossing);
EXPORT(xodr_sketch_fault);
