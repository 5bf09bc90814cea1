// Actors, saved states and the ego's sensors through the public headers, on a road whose middle lane alone goes on.
#include <xodr/sensors.h>

#include "check.h"

// These are the keys in lane-change-needed.xodr. The first three lanes are 200 m long, and 4 m wide.
enum { OUTER = 1, MIDDLE, INNER, BEYOND };

static const xodr_actor LEADER = {.kind = XODR_ACTOR_BUS, .speed = 5, .lane = {INNER, 60}};

static xodr_sim *start(const xodr_map *map, uint64_t seed, uint32_t vehicles) {
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = seed;
  options.vehicles = vehicles;
  options.ego = (xodr_lane_place){INNER, 10};
  options.ego_speed = 8;
  options.actors = &LEADER;
  options.actor_count = 1;
  return xodr_sim_create(map, &options, NULL);
}

static void actors(const xodr_map *map) {
  xodr_sim *sim = start(map, 1, 0);
  xodr_actor actor = {.position = {30, -6, NAN}, .speed = 2, .keeps_to_surface = true};
  xodr_error error;
  uint32_t id = xodr_sim_add_actor(sim, &actor, &error);
  CHECK(id == XODR_FIRST_ACTOR_ID + 1 && xodr_sim_step(sim, 50, NULL) && xodr_sim_find_actor(sim, id, &actor, NULL));
  CHECK(fabs(actor.position.x - 32) < 1e-9 && actor.position.z == 0 && actor.length == 4.5);
  CHECK(xodr_get_actor(sim, 0, &actor) && fabs(actor.lane.s - 65) < 1e-9 && actor.position.y == -2);
  const xodr_actor WRONG[] = {{.kind = 9},    {.position.z = NAN}, {.heading = INFINITY},
                              {.speed = NAN}, {.width = -1},       {.lane = {INNER, 5, 1e300}}};
  uint64_t hash = xodr_sim_hash(sim);
  for (size_t i = 0; i < sizeof WRONG / sizeof *WRONG; i++) {
    CHECK(!xodr_sim_add_actor(sim, &WRONG[i], &error) && has_code(&error, "invalid-argument"));
    CHECK(!xodr_sim_set_actor(sim, id, &WRONG[i], NULL));
  }
  CHECK(!xodr_sim_add_actor(sim, &(xodr_actor){.lane = {99}}, &error) && has_code(&error, "unknown-lane"));
  CHECK(!xodr_sim_set_light(sim, INNER, XODR_LIGHT_RED, &error) && has_code(&error, "unknown-signal"));
  CHECK(xodr_sim_hash(sim) == hash && xodr_sim_remove_actor(sim, XODR_FIRST_ACTOR_ID, NULL));
  CHECK(!xodr_sim_remove_actor(sim, XODR_FIRST_ACTOR_ID, &error) && has_code(&error, "unknown-actor"));
  CHECK(xodr_get_actor(sim, 0, &actor) && actor.id == id && !xodr_get_actor(sim, 1, &actor));
  xodr_sim_free(sim);
  xodr_sim_options options = xodr_sim_defaults();
  options.actors = WRONG;
  options.actor_count = 1;
  CHECK(!xodr_sim_create(map, &options, &error) && has_code(&error, "invalid-argument"));
}

static void states(const xodr_map *map) {
  xodr_sim *sim = start(map, 1, 6), *twin = start(map, 1, 6), *other = start(map, 2, 6);
  xodr_sim_state state = {0};
  xodr_error error;
  CHECK(xodr_sim_follow(sim, (const xodr_point[]){{10, -2, 0}, {190, -2, 0}}, 2, NULL));
  CHECK(xodr_sim_distance_to_goal(sim) == 180);
  CHECK(xodr_sim_step(sim, 100, NULL) && xodr_sim_save(sim, &state, NULL) && xodr_sim_step(sim, 300, NULL));
  uint64_t later = xodr_sim_hash(sim);
  for (uint32_t at = 0; at < state.count; at += 7) {
    state.items[at] ^= 1;
    CHECK(!xodr_sim_restore(sim, state.items, state.count, &error) &&
          is_text(error.message, "The saved state is damaged."));
    state.items[at] ^= 1;
    CHECK(!xodr_sim_restore(sim, state.items, at, NULL));
  }
  CHECK(!xodr_sim_restore(sim, NULL, 0, NULL) && xodr_sim_hash(sim) == later);
  CHECK(!xodr_sim_restore(other, state.items, state.count, &error) && has_code(&error, "invalid-state"));
  xodr_sim_free(sim);
  CHECK(xodr_sim_restore(twin, state.items, state.count, NULL) && xodr_sim_time(twin) == 2);
  CHECK(xodr_sim_step(twin, 300, NULL) && xodr_sim_hash(twin) == later);
  xodr_free_items(state.items);
  xodr_sim_free(twin);
  xodr_sim_free(other);
}

static void sensors(const xodr_map *map) {
  xodr_sim *sim = start(map, 1, 0), *empty = xodr_sim_create(map, NULL, NULL);
  xodr_router *router = xodr_router_create(map);
  xodr_route route = {0};
  xodr_tracked_objects objects = {0};
  xodr_sensed_lanes lanes = {0};
  xodr_sensed_horizon horizon = {0};
  xodr_error error;
  CHECK(xodr_sim_objects(sim, 100, &objects, NULL) && objects.count == 1);
  CHECK(objects.count && objects.items[0].lane == XODR_RELATION_OWN && fabs(objects.items[0].path[1].x - 55) < 1e-9);
  CHECK(xodr_sim_neighbours(sim, &lanes, NULL) && !lanes.left.key && lanes.right.key == MIDDLE);
  CHECK_NEAR(lanes.own.ahead.gap, 41.75, 1e-9);
  CHECK(xodr_find_route(router, (xodr_lane_place){INNER, 10}, (xodr_lane_place){BEYOND, 15}, NULL, &route, NULL));
  CHECK(xodr_sim_set_route(sim, &route, NULL) && xodr_sim_horizon(sim, 500, &horizon, NULL));
  CHECK(horizon.follows_route && horizon.change.lanes == -1 && fabs(horizon.length - route.length) < 0.1);
  CHECK(!xodr_sim_set_route(sim, &(xodr_route){0}, &error) && has_code(&error, "invalid-argument"));
  CHECK(xodr_sim_set_route(sim, NULL, NULL) && isnan(xodr_sim_distance_to_goal(sim)));
  CHECK(xodr_sim_horizon(sim, 0, &horizon, NULL) && horizon.point_count == 1);
  CHECK(!xodr_sim_horizon(sim, NAN, &horizon, &error) && has_code(&error, "invalid-argument"));
  CHECK(!xodr_sim_objects(sim, 1001, &objects, &error) && has_code(&error, "invalid-argument"));
  CHECK(!xodr_sim_neighbours(empty, &lanes, &error) && has_code(&error, "no-ego"));
  xodr_free_items(objects.items);
  xodr_router_free(router);
  xodr_sim_free(sim);
  xodr_sim_free(empty);
}

int main(int count, char **paths) {
  (void)count;
  xodr_map *map = load_fixture(paths, "lane-change-needed.xodr");
  actors(map);
  states(map);
  sensors(map);
  xodr_free(map);
  return check_summary();
}
