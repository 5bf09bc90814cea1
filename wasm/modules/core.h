// The module that loads a map and answers questions about it. It is part of the first download.
#include <xodr/guidance.h>
#include <xodr/loading.h>
#include <xodr/motion.h>
#include <xodr/objects.h>
#include <xodr/railway.h>
#include <xodr/spatial.h>
#include <xodr/unstable/copy.h>
#include <xodr/unstable/supports.h>
#include <xodr/unstable/tapes.h>
#include <xodr/unstable/testing.h>
#include <xodr/unstable/viewer.h>
#include <xodr/unstable/xml.h>

#include "../addresses.h"
#include "../export.h"

// Loading and copying
EXPORT(xodr_loader_create);
EXPORT(xodr_loader_add_sign);
EXPORT(xodr_loader_feed);
EXPORT(xodr_record_tape);
EXPORT(xodr_loader_play);
EXPORT(xodr_loader_take_lines);
EXPORT(xodr_loader_finish);
EXPORT(xodr_get_diagnostic);
EXPORT(xodr_repair_utf8);
EXPORT(xodr_get_map_block);
EXPORT(xodr_map_from_block);

// Roads, junctions and lanes
EXPORT(xodr_get_header);
EXPORT(xodr_get_road);
EXPORT(xodr_road_id);
EXPORT(xodr_get_road_type);
EXPORT(xodr_get_geometry);
EXPORT(xodr_get_road_point);
EXPORT(xodr_find_section);
EXPORT(xodr_get_section);
EXPORT(xodr_get_junction);
EXPORT(xodr_get_junction_control);
EXPORT(xodr_junction_id);
EXPORT(xodr_get_connection);
EXPORT(xodr_get_priority);
EXPORT(xodr_get_road_section);
EXPORT(xodr_get_cross_path);
EXPORT(xodr_get_junction_group);
EXPORT(xodr_group_junction);
EXPORT(xodr_get_roundabout);
EXPORT(xodr_get_switch);
EXPORT(xodr_get_station);
EXPORT(xodr_get_platform_segment);
EXPORT(xodr_lane_count);
EXPORT(xodr_find_lane);
EXPORT(xodr_get_lane);
EXPORT(boundary_get_lane_address);
EXPORT(xodr_lane_length);
EXPORT(xodr_lane_point);
EXPORT(xodr_get_lane_properties);
EXPORT(xodr_get_access_rule);
EXPORT(xodr_lane_rule);
EXPORT(xodr_get_border_piece);
EXPORT(xodr_get_mark_line);
EXPORT(xodr_border_points);

// Signals and objects
EXPORT(xodr_get_signal);
EXPORT(xodr_get_signal_link);
EXPORT(xodr_get_signal_dependency);
EXPORT(xodr_get_signal_semantic);
EXPORT(xodr_get_signal_display);
EXPORT(xodr_get_regulation);
EXPORT(xodr_get_regulation_semantic);
EXPORT(xodr_signal_references);
EXPORT(xodr_signal_lanes);
EXPORT(xodr_signal_stops);
EXPORT(xodr_get_controller);
EXPORT(xodr_get_control);
EXPORT(xodr_get_object);
EXPORT(xodr_get_repeat);
EXPORT(xodr_get_object_part);
EXPORT(xodr_object_part_points);
EXPORT(xodr_object_references);

// Finding things by place
EXPORT(xodr_locate);
EXPORT(xodr_locate_many);
EXPORT(xodr_nearest_signals);
EXPORT(xodr_nearest_objects);
EXPORT(xodr_within_box);
EXPORT(xodr_lanes_crossed);

// The lane graph and routes
EXPORT(xodr_get_neighbour);
EXPORT(xodr_lane_changes);
EXPORT(xodr_advance);
EXPORT(xodr_dead_ends);
EXPORT(xodr_unreachable_lanes);
EXPORT(xodr_junction_bounds);
EXPORT(xodr_junction_conflicts);
EXPORT(xodr_movement_conflicts);
EXPORT(xodr_router_create);
EXPORT(xodr_router_set_exhaustive);
EXPORT(xodr_find_route);

// Matching
EXPORT(xodr_match_trace);
EXPORT(xodr_matcher_create);
EXPORT(xodr_matcher_free);
EXPORT(xodr_matcher_size);
EXPORT(xodr_matcher_update);
EXPORT(xodr_tracker_size);
EXPORT(xodr_tracker_update);

// Drawing and picking
EXPORT(xodr_tile_count);
EXPORT(xodr_mesher_create);
EXPORT(xodr_mesher_restart);
EXPORT(xodr_mesher_triangles);
EXPORT(xodr_triangle_limit);
EXPORT(xodr_mesh_tile);
EXPORT(xodr_mesh_cell);
EXPORT(xodr_get_cell);
EXPORT(xodr_get_face);
EXPORT(xodr_road_strips);
EXPORT(xodr_ray_meets_lane);
EXPORT(xodr_stand_on_road);

// Guidance
EXPORT(xodr_guide_create);
EXPORT(xodr_look_ahead);
EXPORT(xodr_frenet_at);
EXPORT(xodr_frenet_project);
EXPORT(xodr_guide_lanes);
EXPORT(xodr_follow_route);
