// Routes, matching and simulation through the public headers, on a road whose middle lane alone goes on.
#include <xodr/match.h>
#include <xodr/network.h>
#include <xodr/route.h>
#include <xodr/sim.h>

#include "check.h"

// These are the keys in lane-change-needed.xodr. The first three lanes are 200 m long, and 4 m wide.
enum { OUTER = 1, MIDDLE, INNER, BEYOND };

static void the_graph(const xodr_map *map) {
  xodr_neighbour beside = {0};
  xodr_stretches changes = {0};
  xodr_matches ahead = {0};
  xodr_keys ends = {0};
  xodr_conflicts conflicts = {0};
  xodr_error error;
  CHECK(xodr_get_neighbour(map, INNER, XODR_SIDE_RIGHT, &beside) && beside.key == MIDDLE && beside.has_same_direction);
  CHECK(!xodr_get_neighbour(map, INNER, XODR_SIDE_LEFT, &beside) &&
        !xodr_get_neighbour(map, 9, XODR_SIDE_LEFT, &beside));
  CHECK(xodr_lane_changes(map, INNER, XODR_SIDE_RIGHT, &changes, NULL) && changes.count == 1 &&
        changes.items[0].to == 200);
  CHECK(xodr_lane_changes(map, OUTER, XODR_SIDE_LEFT, &changes, NULL) && !changes.count);
  CHECK(xodr_advance(map, (xodr_lane_place){MIDDLE, 195}, 10, XODR_VEHICLE_BUS, &ahead, NULL) && ahead.count == 1);
  CHECK(ahead.count && ahead.items[0].key == BEYOND && fabs(ahead.items[0].s - 5) < 1e-6);
  CHECK(!xodr_advance(map, (xodr_lane_place){MIDDLE, 0}, NAN, XODR_VEHICLE_BUS, &ahead, &error) &&
        has_code(&error, "invalid-argument"));
  CHECK(xodr_dead_ends(map, &ends, NULL) && ends.count == 2 && ends.items[0] == OUTER && ends.items[1] == BEYOND);
  CHECK(!xodr_junction_conflicts(map, 0, &conflicts, &error) && has_code(&error, "unknown-junction"));
  xodr_free_items(changes.items);
  xodr_free_items(ahead.items);
  xodr_free_items(ends.items);
}

static void routes(const xodr_map *map) {
  const xodr_lane_place from = {INNER, 10}, to = {BEYOND, 15};
  xodr_router *router = xodr_router_create(map);
  xodr_route route = {0};
  xodr_error error;
  CHECK(xodr_find_route(router, from, to, NULL, &route, &error) && route.step_count == 3 && route.manoeuvre_count == 1);
  CHECK(route.manoeuvre_count && route.manoeuvres[0].type == XODR_MANOEUVRE_CHANGE &&
        route.manoeuvres[0].direction == XODR_TURN_RIGHT);
  CHECK(route.step_count == 3 && route.steps[1].key == MIDDLE && route.steps[2].s_end == 15);
  CHECK_NEAR(route.length, 205, 0.5);
  xodr_route_options options = xodr_route_defaults();
  options.allows_lane_changes = false;
  CHECK(!xodr_find_route(router, from, to, &options, &route, &error) && !error.code);
  options.vehicle = 99;
  CHECK(!xodr_find_route(router, from, to, &options, &route, &error) && has_code(&error, "invalid-argument"));
  CHECK(!xodr_find_route(router, (xodr_lane_place){0}, to, NULL, &route, &error) && has_code(&error, "unknown-lane"));
  CHECK(!xodr_find_route(router, from, (xodr_lane_place){BEYOND, 21}, NULL, &route, &error) &&
        has_code(&error, "out-of-range"));
  CHECK(!xodr_find_route(router, from, (xodr_lane_place){BEYOND, NAN}, NULL, &route, NULL));
  CHECK(xodr_find_route(router, from, to, NULL, &route, &error) && !error.code);
  xodr_router_free(router);
}

static void matching(const xodr_map *map) {
  enum { COUNT = 21, STRAY = 10, LOST = 15 };
  xodr_fix fixes[COUNT];
  xodr_matched_fix results[COUNT], live = {0};
  xodr_keys lanes = {0};
  xodr_error error;
  // The vehicle keeps to the middle lane. One fix strays over the solid line, and one is far from the road.
  for (int i = 0; i < COUNT; i++) fixes[i] = xodr_fix_at(5 + 10 * i, i == STRAY ? -8.2 : i == LOST ? 90 : -6);
  CHECK(xodr_match_trace(map, fixes, COUNT, results, &lanes, NULL) && lanes.count == 2 && lanes.items[1] == BEYOND);
  CHECK(results[STRAY].match.key == MIDDLE && results[0].confidence > 0.9 && !results[LOST].match.key);
  xodr_matcher *matcher = xodr_matcher_create(map);
  for (int i = 0; i <= STRAY; i++)
    CHECK(xodr_matcher_update(matcher, &fixes[i], &live, NULL) && live.match.key == MIDDLE);
  xodr_matcher_reset(matcher);
  CHECK(xodr_matcher_update(matcher, &fixes[STRAY], &live, NULL) && live.match.key == OUTER);
  fixes[3].x = INFINITY;
  CHECK(!xodr_matcher_update(matcher, &fixes[3], &live, &error) && has_code(&error, "invalid-argument"));
  CHECK(!xodr_match_trace(map, fixes, COUNT, results, &lanes, &error) && has_code(&error, "invalid-argument"));
  xodr_matcher_free(matcher);
  xodr_free_items(lanes.items);
}

static uint64_t hash_of_traffic(const xodr_map *map, uint64_t seed, uint32_t steps) {
  enum { CARS = 8, TICKS = 300 };
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = seed;
  options.vehicles = CARS;
  xodr_sim *sim = xodr_sim_create(map, &options, NULL);
  xodr_car cars[CARS];
  CHECK(xodr_sim_placed(sim) == CARS && xodr_sim_cars(sim, cars, 3) == 3 && cars[2].id == 3 && cars[2].speed == 0);
  for (uint32_t i = 0; i < steps; i++) CHECK(xodr_sim_step(sim, TICKS / steps, NULL));
  CHECK_NEAR(xodr_sim_time(sim), 6, 1e-9);
  CHECK(xodr_sim_cars(sim, cars, CARS) && cars[0].speed > 0);
  uint64_t hash = xodr_sim_hash(sim);
  xodr_sim_free(sim);
  return hash;
}

static void bad_runs(const xodr_map *map) {
  xodr_sim_options options = xodr_sim_defaults();
  xodr_error error;
  options.chassis.mass = NAN;
  CHECK(!xodr_sim_create(map, &options, &error) &&
        is_text(error.message, "chassis.mass must be from 100 to 50000, not nan."));
  CHECK(!xodr_sim_create(map, &(xodr_sim_options){0}, &error) && has_code(&error, "invalid-argument"));
  options = xodr_sim_defaults();
  options.ego = (xodr_lane_place){BEYOND, 30};
  CHECK(!xodr_sim_create(map, &options, &error) && has_code(&error, "out-of-range"));
  xodr_sim *sim = xodr_sim_create(map, NULL, NULL);
  xodr_ego ego;
  xodr_echoes echoes = {0};
  CHECK(!xodr_get_ego(sim, &ego) && !xodr_sim_radar(sim, &echoes, &error) && has_code(&error, "no-ego"));
  CHECK(!xodr_sim_control(sim, &(xodr_control){0}, NULL) && xodr_sim_light(sim, MIDDLE) == XODR_LIGHT_NONE);
  // A call that is refused leaves the run as it was.
  CHECK(xodr_sim_step(sim, 1, &error) && !error.code);
  xodr_sim_free(sim);
}

static void the_ego_meets_a_pedestrian(const xodr_map *map) {
  xodr_sim_options options = xodr_sim_defaults();
  options.ego = (xodr_lane_place){MIDDLE, 10};
  options.radar.range_noise = options.radar.azimuth_noise = 0;
  xodr_sim *sim = xodr_sim_create(map, &options, NULL);
  xodr_pedestrian standing = {.position = {40, -6, 0}};
  xodr_echoes echoes = {0};
  xodr_border_pair borders[3] = {0};
  xodr_collision collision = {0};
  xodr_ego ego = {0};
  CHECK(xodr_sim_set_pedestrians(sim, &standing, 1, NULL) && xodr_sim_radar(sim, &echoes, NULL) && echoes.count == 1);
  CHECK(echoes.count && echoes.items[0].id == XODR_FIRST_PEDESTRIAN_ID && fabs(echoes.items[0].range - 27.5) < 0.01);
  CHECK(xodr_sim_lane_borders(sim, 5, borders, 3) == 3 && !xodr_sim_lane_borders(sim, NAN, borders, 3));
  CHECK_NEAR(borders[2].left.x + borders[2].left.y - borders[2].right.y, 14, 1e-9);
  // The follower stops short of the pedestrian, and full throttle does not.
  CHECK(xodr_sim_follow(sim, (const xodr_point[]){{10, -6, 0}, {190, -6, 0}}, 2, NULL) &&
        xodr_sim_step(sim, 1500, NULL));
  CHECK(xodr_get_ego(sim, &ego) && ego.position.x > 30 && ego.speed < 0.1 && ego.lane.key == MIDDLE);
  CHECK(!xodr_get_collision(sim, 0, &collision));
  CHECK(xodr_sim_control(sim, &(xodr_control){.throttle = 7}, NULL) && xodr_sim_step(sim, 150, NULL));
  CHECK(xodr_get_ego(sim, &ego) && ego.control.throttle == 1);
  CHECK(xodr_get_collision(sim, 0, &collision) && collision.id == XODR_FIRST_PEDESTRIAN_ID && collision.time > 30);
  CHECK(xodr_sim_set_pedestrians(sim, NULL, 0, NULL) && xodr_sim_step(sim, 1, NULL));
  CHECK(!xodr_sim_pedestrians(sim, &standing, 1) && !xodr_get_collision(sim, 0, &collision));
  xodr_free_items(echoes.items);
  xodr_sim_free(sim);
}

int main(int count, char **paths) {
  (void)count;
  xodr_map *map = load_fixture(paths, "lane-change-needed.xodr");
  the_graph(map);
  routes(map);
  matching(map);
  CHECK(hash_of_traffic(map, 1, 1) == hash_of_traffic(map, 1, 60));
  CHECK(hash_of_traffic(map, 1, 1) != hash_of_traffic(map, 2, 1));
  bad_runs(map);
  the_ego_meets_a_pedestrian(map);
  xodr_free(map);
  return check_summary();
}
