#include "exercise.h"

#include <stdio.h>

#include "mesh/parts.h"
#include "query/properties.h"
#include "query/ray.h"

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
  for (uint32_t tile = 0; tile < xodr_tile_count(map) && mesher_build(mesher, tile, false); tile++) {
    for (int kind = 0; kind < MESH_COUNT; kind++) check_mesh(&mesher->meshes[kind]);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
      FOR_RANGE(i, SINCE(mesher->instances[shape], 0)) PROMISE(all_finite(mesher->instances[shape].items[i].rows, 12));
    }
  }
  const char *code = mesher->error.code;
  xodr_mesher_free(mesher);
  return code;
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
  xodr_free(map);
  return code;
}
