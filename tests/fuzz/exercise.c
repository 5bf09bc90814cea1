// It uses only the headers in include/, as a program would. Each step gives up once the error is set.
#include "exercise.h"

#include <stdio.h>
#include <stdlib.h>
#include <xodr/guidance.h>
#include <xodr/match.h>
#include <xodr/network.h>
#include <xodr/objects.h>
#include <xodr/railway.h>
#include <xodr/route.h>
#include <xodr/sensors.h>
#include <xodr/sim.h>
#include <xodr/spatial.h>
#include <xodr/terrain.h>
#include <xodr/unstable/lane_lines.h>
#include <xodr/unstable/surfaces.h>

enum { MAX_LANES = 24, MAX_FURNITURE = 8 };

// Takes what a function that creates something has returned.
static bool exists(const void *created, xodr_error *error) {
  if (!created && !error->code) error->code = "out-of-memory";
  return created != NULL;
}

static bool all_finite(const float *floats, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(floats[i])) return false;
  }
  return true;
}

static bool all_below(const uint32_t *indices, uint32_t count, uint32_t limit) {
  for (uint32_t i = 0; i < count; i++) {
    if (indices[i] >= limit) return false;
  }
  return true;
}

static void check_tile(const xodr_tile *tile) {
  const xodr_tile_mesh *meshes[] = {&tile->lanes, &tile->ground, &tile->marks, &tile->objects};
  for (int i = 0; i < 4; i++) {
    PROMISE(all_finite(meshes[i]->positions, 3 * (size_t)meshes[i]->vertex_count));
    PROMISE(all_below(meshes[i]->indices, meshes[i]->index_count, meshes[i]->vertex_count));
  }
  PROMISE(all_finite(tile->lanes.coords, 2 * (size_t)tile->lanes.vertex_count));
  PROMISE(all_finite(tile->marks.coords, 2 * (size_t)tile->marks.vertex_count));
  PROMISE(all_finite(tile->marks.dashes, 2 * (size_t)tile->marks.vertex_count));
  for (uint32_t group = 0; group < tile->group_count; group++) {
    for (uint32_t i = 0; i < 3 * tile->groups[group].count; i++)
      PROMISE(all_finite(tile->groups[group].first[i / 3].rows[i % 3], 4));
  }
}

static void exercise_mesh(const xodr_map *map, xodr_error *error) {
  xodr_mesher *mesher = xodr_mesher_create(map, 0.02);
  xodr_cell cell;
  xodr_tile tile;
  for (uint32_t i = 0; exists(mesher, error) && xodr_get_cell(map, i, &cell) && xodr_mesh_cell(mesher, i, &tile, error);
       i++)
    check_tile(&tile);
  xodr_mesher_free(mesher);
}

static void exercise_export(const xodr_map *map, xodr_error *error) {
  xodr_surfaces *surfaces = xodr_surfaces_create(map, 0.05);
  xodr_surface_cell root = {0};
  bool is_built = exists(surfaces, error) && xodr_tile_count(map) &&
                  xodr_surfaces_mesh(surfaces, 0, false, UINT32_MAX, &root, error);
  for (uint32_t i = 0; i < root.part_count; i++) {
    const xodr_surface_part *part = &root.parts[i];
    PROMISE(all_finite(part->positions, 3 * (size_t)part->vertex_count));
    PROMISE(all_finite(part->normals, 3 * (size_t)part->vertex_count));
    PROMISE(all_below(part->indices, part->index_count, part->vertex_count));
  }
  for (uint32_t i = 0; is_built && i < xodr_total_section_count(map) && i < MAX_LANES; i++)
    is_built = xodr_surfaces_plan_lanes(surfaces, i, error);
  xodr_surfaces_free(surfaces);
}

static void exercise_lane_lines(const xodr_map *map, xodr_error *error) {
  enum { METRES = 50 };
  xodr_points points = {0};
  xodr_stretches stretches = {0};
  xodr_lane lane;
  xodr_link_line link;
  for (uint32_t key = 1; !error->code && key <= MAX_LANES && xodr_get_lane(map, key, &lane); key++) {
    xodr_lane_line line = key % (XODR_LANE_LINE_RIGHT_MARK + 1);
    if (xodr_lane_line_points(map, key, line, lane.s_start, lane.s_start + METRES, 0.05, &points, error))
      xodr_limit_stretches(map, key, lane.direction, &stretches, error);
    if (xodr_get_link_line(map, key, 0, &link)) PROMISE(link.to <= xodr_lane_count(map));
  }
  free(points.items);
  free(stretches.items);
}

static void exercise_ground(const xodr_map *map, xodr_error *error) {
  enum { SIDE = 21 };
  static const float FLAT[SIDE * SIDE];
  xodr_header header;
  xodr_get_header(map, &header);
  xodr_point size = xodr_subtract(header.bounds.max, header.bounds.min);
  xodr_ground_options options = xodr_ground_defaults();
  options.cell_size = (fmax(size.x, size.y) + 20) / (SIDE - 1);
  // Ground lies either in a landscape, which fits the map closely here, or among hills that reach far beyond it.
  xodr_grid grid = {{header.bounds.min.x - 10, header.bounds.min.y - 10}, options.cell_size, SIDE, SIDE};
  for (int has_landscape = 0; has_landscape <= 1 && !error->code; has_landscape++) {
    xodr_terrain *landscape = has_landscape ? xodr_terrain_create(grid, FLAT, error) : NULL;
    options.landscape = landscape;
    options.cell_size = has_landscape ? grid.cell_size : grid.cell_size + 35;
    xodr_terrain *ground = error->code ? NULL : xodr_terrain_ground(map, &options, error);
    PROMISE(!ground == (error->code != NULL));
    if (ground)
      PROMISE(all_finite(xodr_terrain_heights(ground),
                         (size_t)xodr_terrain_grid(ground).columns * xodr_terrain_grid(ground).rows));
    xodr_terrain_free(ground);
    xodr_terrain_free(landscape);
  }
}

// Returns the place that lies this share of the way along a lane, in its direction of travel.
static xodr_lane_place place_on(const xodr_map *map, uint32_t key, double share, double offset) {
  xodr_lane lane;
  PROMISE(xodr_get_lane(map, key, &lane));
  return (xodr_lane_place){key, lane.s_start + (lane.s_end - lane.s_start) * (lane.direction < 0 ? 1 - share : share),
                           offset};
}

static xodr_surface_point point_at(const xodr_map *map, xodr_lane_place place) {
  xodr_surface_point point;
  PROMISE(xodr_lane_point(map, place.key, place.s, place.offset, &point));
  PROMISE(isfinite(xodr_length(point.position) + point.heading + point.width));
  return point;
}

static void exercise_lane(const xodr_map *map, uint32_t key) {
  xodr_lane_place place = place_on(map, key, (key % 3) / 2.0, 0.1);
  xodr_surface_point point = point_at(map, place);
  xodr_match matches[4];
  xodr_query query = {point.position.x, point.position.y, key % 2 ? point.position.z : NAN,
                      point.heading,    key % 5,          key};
  uint32_t count = xodr_locate(map, &query, matches, 1 + key % 4);
  for (uint32_t i = 0; i < count; i++)
    PROMISE(isfinite(matches[i].s + matches[i].t + xodr_length(matches[i].position)));
  xodr_lane lane;
  PROMISE(xodr_get_lane(map, key, &lane) && xodr_road_point(map, lane.road, place.s, point.t, &point));
  if (key < 3)
    xodr_ray_meets_lane(map, key, xodr_add(point.position, (xodr_point){3, 4, 5}), (xodr_point){-3, -4, -5}, matches);
  xodr_lane_properties properties;
  PROMISE(xodr_get_lane_properties(map, key, place.s, NULL, &properties));
  PROMISE(xodr_find_lane(map, xodr_lane_road(map, key), lane.section, lane.id) == key);
}

// `route` may be NULL.
static void exercise_guide(const xodr_map *map, xodr_lane_place from, const xodr_route *route, xodr_error *error) {
  xodr_guide *guide = xodr_guide_create(map);
  xodr_horizon_options options = xodr_horizon_defaults();
  options.length = 150;
  xodr_horizon horizon;
  xodr_frenet_point point = {0};
  xodr_frenet_place place;
  if (exists(guide, error) && xodr_look_ahead(guide, from, route, &options, &horizon, error)) {
    xodr_frenet_at(&horizon.frame, horizon.length / 2, 1, &point);
    xodr_frenet_project(&horizon.frame, point.position, &place);
    PROMISE(horizon.length <= options.length && horizon.event_count && horizon.events[0].distance == 0);
    PROMISE(isfinite(point.position.x + point.position.y + point.position.z + point.heading + point.curvature));
  }
  xodr_lane_guidance lanes;
  xodr_progress progress = {0};
  xodr_whereabouts vehicle = {point.position, point.heading, from.s, from.key};
  if (!error->code) xodr_guide_lanes(guide, from, route, NULL, &lanes, error);
  if (!error->code && route) xodr_follow_route(guide, route, &vehicle, &progress, &progress, error);
  xodr_guide_free(guide);
}

static void exercise_route(const xodr_map *map, xodr_router *router, uint32_t from, uint32_t to, xodr_error *error) {
  xodr_route_options options = xodr_route_defaults();
  options.cost = to % 2 ? XODR_COST_TIME : XODR_COST_DISTANCE;
  xodr_route route;
  xodr_lane_place start = place_on(map, from, 0, 0.2);
  bool is_found = !error->code && xodr_find_route(router, start, place_on(map, to, 1, 0), &options, &route, error);
  PROMISE(!is_found || (isfinite(route.length + route.duration) && route.point_count >= 2));
  if (!error->code && from <= 2 && (is_found || to == from + 1))
    exercise_guide(map, start, is_found ? &route : NULL, error);
}

static void exercise_graph(const xodr_map *map, xodr_error *error) {
  xodr_router *router = xodr_router_create(map);
  xodr_matches matches = {0};
  xodr_conflicts conflicts = {0};
  xodr_stretches stretches = {0};
  xodr_keys keys = {0};
  xodr_bounds bounds;
  uint32_t lanes = xodr_lane_count(map);
  for (uint32_t key = 1; exists(router, error) && key <= lanes && key <= 4; key++) {
    exercise_route(map, router, key, lanes + 1 - key, error);
    exercise_route(map, router, key, key % lanes + 1, error);
    if (!error->code)
      xodr_advance(map, place_on(map, key, 0, 0), key % 2 ? 60 : -60, XODR_VEHICLE_BUS, &matches, error);
    if (!error->code) xodr_lane_changes(map, key, XODR_SIDE_LEFT, &stretches, error);
  }
  if (!error->code && xodr_junction_count(map)) xodr_junction_bounds(map, 0, &bounds, error);
  if (!error->code && xodr_junction_count(map)) xodr_junction_conflicts(map, 0, &conflicts, error);
  if (!error->code && xodr_junction_count(map))
    xodr_movement_conflicts(map, xodr_junction_count(map) - 1, &conflicts, error);
  if (!error->code && lanes <= MAX_LANES && xodr_dead_ends(map, &keys, error))
    xodr_unreachable_lanes(map, &keys, error);
  xodr_free_items(matches.items);
  xodr_free_items(conflicts.items);
  xodr_free_items(stretches.items);
  xodr_free_items(keys.items);
  xodr_router_free(router);
}

static void exercise_furniture(const xodr_map *map, xodr_error *error) {
  xodr_matches stops = {0};
  xodr_placements references = {0};
  xodr_keys lanes = {0};
  xodr_signal signal;
  xodr_object object;
  for (uint32_t i = 0; i < MAX_FURNITURE && !error->code; i++) {
    uint32_t key = XODR_FIRST_SIGNAL_KEY + i;
    if (xodr_get_signal(map, key, &signal) && xodr_signal_lanes(map, key, &lanes, error) &&
        xodr_signal_references(map, key, &references, error))
      xodr_signal_stops(map, key, &stops, error);
    if (!error->code && xodr_get_object(map, XODR_FIRST_OBJECT_KEY + i, &object))
      xodr_object_references(map, XODR_FIRST_OBJECT_KEY + i, &references, error);
  }
  xodr_free_items(stops.items);
  xodr_free_items(references.items);
  xodr_free_items(lanes.items);
}

// Reads every list whose items are described one by one.
static void exercise_descriptions(const xodr_map *map) {
  union {
    xodr_geometry geometry;
    xodr_connection connection;
    xodr_road_stretch stretch;
    xodr_cross_path path;
    xodr_switch rail_switch;
    xodr_platform_segment platform;
    xodr_semantic semantic;
    xodr_display display;
    xodr_roundabout roundabout;
  } out;
  for (uint32_t owner = 0; owner < MAX_FURNITURE; owner++) {
    for (uint32_t index = 0; index < 3; index++) {
      if (xodr_get_geometry(map, owner, index, &out.geometry)) PROMISE(isfinite(xodr_length(out.geometry.position)));
      xodr_get_connection(map, owner, index, &out.connection);
      xodr_get_road_section(map, owner, index, &out.stretch);
      xodr_get_cross_path(map, owner, index, &out.path);
      xodr_get_platform_segment(map, owner, index, &out.platform);
      xodr_get_signal_semantic(map, XODR_FIRST_SIGNAL_KEY + owner, index, &out.semantic);
      xodr_get_signal_display(map, XODR_FIRST_SIGNAL_KEY + owner, index, &out.display);
      xodr_group_junction(map, owner, index);
    }
    xodr_get_switch(map, owner, &out.rail_switch);
    xodr_get_roundabout(map, owner, &out.roundabout);
  }
}

static void exercise_lines(const xodr_map *map, xodr_error *error) {
  xodr_points border = {0};
  xodr_part_points corners = {0};
  xodr_border_piece piece;
  xodr_object_part part;
  for (uint32_t owner = 0; owner < MAX_FURNITURE; owner++) {
    for (uint32_t index = 0; index < 3; index++) {
      if (!error->code && owner <= 4 && xodr_get_border_piece(map, owner, XODR_SIDE_LEFT, index, &piece))
        xodr_border_points(map, owner, XODR_SIDE_LEFT, index, 0.1, &border, error);
      if (!error->code && xodr_get_object_part(map, XODR_FIRST_OBJECT_KEY + owner, index, &part))
        xodr_object_part_points(map, XODR_FIRST_OBJECT_KEY + owner, index, &corners, error);
    }
  }
  xodr_free_items(border.items);
  xodr_free_items(corners.items);
}

static void exercise_places(const xodr_map *map, xodr_error *error) {
  enum { COUNT = 3 };
  xodr_point points[COUNT];
  xodr_fix fixes[COUNT];
  xodr_matched_fix matched[COUNT];
  xodr_matcher *matcher = xodr_matcher_create(map);
  if (!exists(matcher, error)) return;
  for (uint32_t i = 0; i < COUNT; i++) {
    points[i] = point_at(map, place_on(map, 1 + i % xodr_lane_count(map), 0.1 * i, 0)).position;
    fixes[i] = xodr_fix_at(points[i].x, points[i].y);
    fixes[i].z = points[i].z;
    PROMISE(xodr_matcher_update(matcher, &fixes[i], &matched[i], NULL) && isfinite(matched[i].confidence));
  }
  xodr_matcher_free(matcher);
  xodr_keys keys = {0};
  xodr_crossings crossings = {0};
  xodr_nearby_list nearby = {0};
  uint32_t found[COUNT];
  double s[COUNT], t[COUNT];
  const xodr_point line[] = {points[0], xodr_add(points[0], (xodr_point){3, 9, 0})};
  (void)(xodr_match_trace(map, fixes, COUNT, matched, &keys, error) &&
         xodr_locate_many(map, NULL, points, COUNT, found, s, t, error) &&
         xodr_within_box(map, (xodr_bounds){points[0], xodr_add(points[0], (xodr_point){5, 5, 5})}, &keys, error) &&
         xodr_lanes_crossed(map, line, 2, &crossings, error) &&
         xodr_nearest_objects(map, points[0].x, points[0].y, 2, INFINITY, &nearby, error));
  xodr_free_items(keys.items);
  xodr_free_items(crossings.items);
  xodr_free_items(nearby.items);
}

static void exercise_staging(xodr_sim *sim, xodr_lane_place place, xodr_error *error) {
  xodr_tracked_objects objects = {0};
  xodr_sensed_lanes lanes;
  xodr_sensed_horizon horizon;
  xodr_sim_state state = {0};
  if (xodr_sim_add_actor(sim, &(xodr_actor){.speed = 9, .lane = place}, error) && xodr_sim_save(sim, &state, error) &&
      xodr_sim_step(sim, 10, error) && xodr_sim_objects(sim, 100, &objects, error) &&
      xodr_sim_neighbours(sim, &lanes, error) && xodr_sim_horizon(sim, 150, &horizon, error))
    xodr_sim_restore(sim, state.items, state.count, error);
  xodr_free_items(objects.items);
  xodr_free_items(state.items);
}

static void exercise_simulation(const xodr_map *map, xodr_error *error) {
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = 1;
  options.vehicles = 12;
  options.tick = 0.2;
  options.radar.resolution = 0.1;
  if (xodr_lane_count(map)) options.ego = place_on(map, 1, 0, 0);
  xodr_sim *sim = xodr_sim_create(map, &options, error);
  xodr_echoes echoes = {0};
  xodr_border_pair borders[8];
  xodr_ego ego;
  if (sim && xodr_get_ego(sim, &ego)) {
    const xodr_point line[] = {ego.position, xodr_add(ego.position, (xodr_point){40, 9, 0})};
    const xodr_pedestrian waiting = {
        .position = line[1], .far_kerb = {line[1].x, line[1].y - 12}, .state = XODR_PEDESTRIAN_WAITING};
    exercise_staging(sim, options.ego, error);
    if (!error->code && xodr_sim_follow(sim, line, 2, error) && xodr_sim_set_pedestrians(sim, &waiting, 1, error) &&
        xodr_sim_step(sim, 100, error) && xodr_sim_radar(sim, &echoes, error))
      xodr_sim_lane_borders(sim, 5, borders, 8);
  } else if (sim) {
    xodr_sim_step(sim, 100, error);
  }
  xodr_free_items(echoes.items);
  xodr_sim_free(sim);
}

const char *exercise(const uint8_t *bytes, size_t size) {
  // Low limits keep each input quick, and reach the code that enforces them.
  xodr_options options = {{.road_length = 5000, .network_length = 20000, .repeats = 2000, .triangles = 60000},
                          size % 2};
  xodr_error error;
  xodr_map *map = xodr_load(bytes, size, &options, &error);
  PROMISE(!map == (error.code != NULL));
  if (!map) return error.code;
  xodr_diagnostic diagnostic;
  for (uint32_t i = 0; xodr_get_diagnostic(map, i, &diagnostic); i++)
    PROMISE(diagnostic.line > 0 && diagnostic.count > 0);
  for (uint32_t key = 1; key <= xodr_lane_count(map) && key <= MAX_LANES; key++) exercise_lane(map, key);
  exercise_mesh(map, &error);
  if (!error.code) exercise_export(map, &error);
  if (!error.code) exercise_lane_lines(map, &error);
  if (!error.code) exercise_ground(map, &error);
  if (!error.code) exercise_graph(map, &error);
  if (!error.code) exercise_furniture(map, &error);
  if (!error.code) exercise_lines(map, &error);
  exercise_descriptions(map);
  if (!error.code && xodr_lane_count(map)) exercise_places(map, &error);
  if (!error.code) exercise_simulation(map, &error);
  xodr_free(map);
  return error.code;
}
