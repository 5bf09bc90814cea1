#include "exercise.h"

#include <stdio.h>

#include "export/plain.h"
#include "mesh/parts.h"
#include "query/properties.h"
#include "query/ray.h"
#include "query/regions.h"
#include "route/conflicts.h"
#include "route/connectivity.h"
#include "route/itinerary.h"
#include "route/matching.h"
#include "route/stops.h"
#include "sim/simulation.h"
#include "terrain/ground.h"

enum { MAX_LANES = 24 };

#define PROMISE(condition) \
  do { \
    if (!(condition)) { \
      (void)fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, __LINE__, #condition); \
      abort(); \
    } \
  } while (0)

static bool all_finite(const void *floats, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(((const float *)floats)[i])) return false;
  }
  return true;
}

static void check_mesh(const Mesh *mesh) {
  PROMISE(all_finite(mesh->positions.items, 3 * (size_t)mesh->positions.count));
  PROMISE(all_finite(mesh->coords.items, 2 * (size_t)mesh->coords.count));
  PROMISE(all_finite(mesh->dashes.items, 2 * (size_t)mesh->dashes.count));
  FOR_RANGE(i, SINCE(mesh->indices, 0)) PROMISE(mesh->indices.items[i] < mesh->positions.count);
}

static const char *exercise_mesh(const Map *map) {
  Mesher *mesher = xodr_mesher_create(map, 0.02);
  if (!mesher) return "out-of-memory";
  for (uint32_t cell = 0; cell < map->cells.count && mesher_build_cell(mesher, cell, true); cell++) {
    for (int kind = 0; kind < MESH_COUNT; kind++) check_mesh(&mesher->meshes[kind]);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
      FOR_RANGE(i, SINCE(mesher->instances[shape], 0)) PROMISE(all_finite(mesher->instances[shape].items[i].rows, 12));
    }
  }
  const char *code = mesher->error.code;
  xodr_mesher_free(mesher);
  return code;
}

static const char *exercise_export(const Map *map) {
  Plain plain = {.mesher = xodr_mesher_create(map, 0.05)};
  if (!plain.mesher) return "out-of-memory";
  bool is_built = map->cells.count && plain_build(&plain, 0, false, UINT32_MAX);
  for (int i = 0; is_built && i < LAYER_COUNT * MATERIAL_COUNT; i++) {
    const PlainMesh *mesh = &plain.meshes[i / MATERIAL_COUNT][i % MATERIAL_COUNT];
    PROMISE(all_finite(mesh->positions.items, 3 * (size_t)mesh->positions.count));
    PROMISE(all_finite(mesh->normals.items, 3 * (size_t)mesh->positions.count));
    FOR_RANGE(j, SINCE(mesh->indices, 0)) PROMISE(mesh->indices.items[j] < mesh->positions.count);
  }
  for (uint32_t i = 0; is_built && i < map->sections.count && i < MAX_LANES; i++)
    is_built = plan_lanes(plain.mesher, i);
  const char *code = plain.mesher->error.code;
  plain_free(&plain);
  xodr_mesher_free(plain.mesher);
  return code;
}

static const char *exercise_ground(const Map *map) {
  xodr_error error = {0};
  Box box = box_grown(&map->bounds, 10);
  Grid ground = grid_like(
      &(Grid){{box.min.x, box.min.y}, greater(box.max.x - box.min.x, box.max.y - box.min.y) / 20, 21, 21}, 0, &error);
  if (ground.heights) ground_build(&ground, map, (GroundOptions){.relief = 30}, &error);
  PROMISE(failed(&error) || (ground.heights && all_finite(ground.heights, grid_size(&ground))));
  free(ground.heights);
  return error.code;
}

static void exercise_lane(const Map *map, uint32_t key) {
  xodr_lane lane;
  xodr_surface_point point;
  xodr_match matches[4];
  PROMISE(xodr_get_lane(map, key, &lane));
  double s = mix(lane.s_start, lane.s_end, (key % 3) / 2.0);
  PROMISE(xodr_lane_point(map, key, s, 0.1, &point));
  PROMISE(isfinite(norm(point.position) + point.heading + point.width));
  xodr_query query = {point.position.x, point.position.y, key % 2 ? point.position.z : NAN,
                      point.heading,    key % 5,          key};
  uint32_t count = xodr_locate(map, &query, matches, 1 + key % 4);
  for (uint32_t i = 0; i < count; i++) PROMISE(isfinite(matches[i].s + matches[i].t + norm(matches[i].position)));
  PROMISE(xodr_road_point(map, lane.road, s, point.t, &point));
  if (key < 3) ray_meets_lane(map, key, add(point.position, (Vec3){3, 4, 5}), (Vec3){-3, -4, -5}, matches);
  lane_speed_limit(map, map_lane(map, key), s);
  lane_mark_at(map, map_lane(map, key), key % 2 ? LEFT : RIGHT, s);
}

static void exercise_route(Router *router, Itinerary *itinerary, uint32_t from, uint32_t to) {
  const Map *map = router->map;
  RouteEnd start = {from, way_entry(map, usual_way(map, from)), 0.2}, goal = {to, way_exit(map, usual_way(map, to)), 0};
  if (!router_find(router, &(RouteRequest){start, goal, CAR, true, to % 2})) return;
  itinerary_build(router, itinerary);
  PROMISE(failed(&router->error) ||
          (isfinite(itinerary->length + itinerary->duration) && itinerary->points.count >= 2));
}

static void exercise_places(const Map *map, xodr_error *error) {
  Vec3 line[3];
  TraceFix fixes[3];
  Matched matched[3];
  LiveMatcher matcher = {0};
  for (uint32_t i = 0; i < 3; i++) {
    line[i] = way_point(map, 2 * (i % map->lanes.count), 10.0 * i);
    fixes[i] = (TraceFix){line[i].x, line[i].y, line[i].z, NAN, 0.5, 5};
    PROMISE(isfinite(match_live(map, &matcher, &fixes[i]).confidence));
  }
  Keys keys = {0};
  Crossings crossings = {0};
  NearbyList nearby = {0};
  match_trace(map, error, fixes, 3, matched, &keys);
  lanes_within(map, error, &(Box){line[0], add(line[0], (Vec3){5, 5, 5})}, &keys);
  lanes_crossed(map, error, (const Vec3[]){line[0], add(line[0], (Vec3){3, 9, 0})}, 2, &crossings);
  anchors_nearest(map, error, OBJECT_KEY_BASE, (Vec2){line[0].x, line[0].y}, 2, INFINITY, &nearby);
  free(keys.items);
  free(crossings.items);
  free(nearby.items);
}

static const char *exercise_graph(const Map *map) {
  Router router = {map};
  Itinerary itinerary = {0};
  Matches matches = {0};
  Conflicts conflicts = {0};
  xodr_error *error = &router.error;
  uint8_t flags[MAX_LANES];
  for (uint32_t key = 1; key <= map->lanes.count && key <= 4 && !failed(error); key++) {
    exercise_route(&router, &itinerary, key, map->lanes.count + 1 - key);
    if (!failed(error)) exercise_route(&router, &itinerary, key, key % map->lanes.count + 1);
    advance_along(map, error, &(xodr_match){.key = key}, key % 2 ? 60 : -60, BUS, &matches);
  }
  for (uint32_t i = 0; i < map->signals.count && i < 8; i++) find_stops(map, error, i, &matches);
  if (map->junctions.count) {
    junction_bounds(map, error, 0);
    find_conflicts(map, error, 0, &conflicts);
  }
  if (map->lanes.count <= MAX_LANES) find_connectivity(map, error, flags);
  if (map->lanes.count) exercise_places(map, error);
  free(matches.items);
  free(conflicts.items);
  itinerary_free(&itinerary);
  router_free(&router);
  return error->code;
}

static const char *exercise_simulation(const Map *map) {
  Simulation run = {.map = map, .seed = 1, .tick = 0.2, .chassis = {1500, 2.7, 16, 0.5}};
  xodr_surface_point start;
  bool has_ego =
      map->lanes.count && xodr_lane_point(map, 1, map->sections.items[map->lanes.items[0].section].s, 0, &start);
  simulation_start(&run, has_ego ? &start : NULL, 12);
  if (has_ego && !failed(&run.error))
    set_course(&run, (const Vec3[]){start.position, add(start.position, (Vec3){40, 9, 0})}, 2);
  for (int i = 0; i < 100 && !failed(&run.error); i++) simulation_tick(&run);
  Echoes echoes = {0};
  Vec2 borders[16];
  if (has_ego && !failed(&run.error)) {
    sense_radar(&run, &(Radar){50, 1.5, 0.1, 0.1, 0.01, 0.1}, &echoes);
    sense_borders(&run, 5, 8, borders);
  }
  free(echoes.items);
  simulation_free(&run);
  return run.error.code;
}

const char *exercise(const uint8_t *bytes, size_t size) {
  // Low limits keep each input quick, and reach the code that enforces them.
  xodr_options options = {{.road_length = 5000, .network_length = 20000, .repeats = 2000, .triangles = 60000},
                          size % 2};
  xodr_error error;
  Map *map = xodr_load(bytes, size, &options, &error);
  PROMISE(!map == failed(&error));
  if (!map) return error.code;
  xodr_diagnostic diagnostic;
  for (uint32_t i = 0; xodr_get_diagnostic(map, i, &diagnostic); i++)
    PROMISE(diagnostic.line > 0 && diagnostic.count > 0);
  for (uint32_t key = 1; key <= xodr_lane_count(map) && key <= MAX_LANES; key++) exercise_lane(map, key);
  const char *code = exercise_mesh(map);
  if (!code) code = exercise_export(map);
  if (!code) code = exercise_ground(map);
  if (!code) code = exercise_graph(map);
  if (!code) code = exercise_simulation(map);
  xodr_free(map);
  return code;
}
