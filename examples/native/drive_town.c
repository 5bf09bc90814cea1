// Finds a route across a town, prints its directions, and lets the built-in follower drive it through traffic.
// Usage: drive_town MAP.xodr [VEHICLES]
#include <stdlib.h>
#include <xodr/network.h>
#include <xodr/route.h>
#include <xodr/signals.h>
#include <xodr/sim.h>

#include "load_file.h"

enum { CANDIDATES = 16, USUAL_VEHICLES = 30, MAX_SECONDS = 1800 };

#define ARRIVED 5.0 // The ego has arrived once it stands within this many metres of the goal.
#define STANDING 0.1 // m/s

// Writes the middles of the lanes for traffic that are nearest to a corner of the map, and returns their number.
static uint32_t places_near(const xodr_map *map, xodr_point corner, xodr_lane_place places[CANDIDATES]) {
  xodr_query query = xodr_query_at(corner.x, corner.y);
  query.max_distance = INFINITY;
  query.traffic_only = true;
  xodr_match matches[CANDIDATES];
  uint32_t count = xodr_locate(map, &query, matches, CANDIDATES);
  for (uint32_t i = 0; i < count; i++) {
    xodr_lane lane;
    xodr_get_lane(map, matches[i].key, &lane);
    places[i] = (xodr_lane_place){.key = matches[i].key, .s = (lane.s_start + lane.s_end) / 2};
  }
  return count;
}

// Finds the quickest route from the south-west corner to the north-east one. A lane at the map's edge may lead
// nowhere, so it tries the next nearest in turn.
static bool cross_town(const xodr_map *map, xodr_router *router, xodr_route *route, xodr_error *error) {
  xodr_header header;
  xodr_get_header(map, &header);
  xodr_lane_place starts[CANDIDATES], goals[CANDIDATES];
  uint32_t start_count = places_near(map, header.bounds.min, starts);
  uint32_t goal_count = places_near(map, header.bounds.max, goals);
  xodr_route_options options = xodr_route_defaults();
  options.cost = XODR_COST_TIME;
  for (uint32_t i = 0; i < start_count * goal_count && !error->code; i++) {
    if (xodr_find_route(router, starts[i / goal_count], goals[i % goal_count], &options, route, error)) return true;
  }
  return false;
}

static void print_directions(const xodr_map *map, const xodr_route *route) {
  static const char *const TYPES[] = {
      [XODR_MANOEUVRE_TURN] = "turn", [XODR_MANOEUVRE_CHANGE] = "change lanes", [XODR_MANOEUVRE_EXIT] = "exit"};
  static const char *const DIRECTIONS[] = {
      [XODR_TURN_RIGHT] = "right", [XODR_TURN_LEFT] = "left", [XODR_TURN_BACK] = "back"};
  printf("route: %.0f m, %.0f s at the limits\n", route->length, route->duration);
  for (uint32_t i = 0; i < route->manoeuvre_count; i++) {
    const xodr_manoeuvre *manoeuvre = &route->manoeuvres[i];
    xodr_lane lane;
    xodr_lane_properties properties;
    xodr_get_lane(map, manoeuvre->key, &lane);
    xodr_get_lane_properties(map, manoeuvre->key, lane.s_start, &properties);
    printf("  at %.0f m, %s %s onto road %s", manoeuvre->distance, TYPES[manoeuvre->type],
           DIRECTIONS[manoeuvre->direction], lane.road);
    if (isfinite(properties.speed_limit)) printf(" (%.0f km/h)", 3.6 * properties.speed_limit);
    printf("\n");
  }
}

// Steps the run second by second, until the ego has arrived or the time is up.
static void drive(xodr_sim *sim, const xodr_route *route, uint32_t ticks_per_second, xodr_error *error) {
  xodr_point goal = route->points[route->point_count - 1];
  uint32_t collisions = 0;
  bool has_arrived = false;
  while (!has_arrived && xodr_sim_time(sim) < MAX_SECONDS && xodr_sim_step(sim, ticks_per_second, error)) {
    xodr_collision collision;
    for (uint32_t i = 0; xodr_get_collision(sim, i, &collision); i++) collisions++;
    xodr_ego ego;
    xodr_get_ego(sim, &ego);
    has_arrived = ego.speed < STANDING && xodr_distance(ego.position, goal) < ARRIVED;
  }
  printf("%s after %.0f s among %u cars, with %u collisions\n", has_arrived ? "arrived" : "not there",
         xodr_sim_time(sim), xodr_sim_placed(sim), collisions);
}

static void simulate(const xodr_map *map, const xodr_route *route, uint32_t vehicles, xodr_error *error) {
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = 1;
  options.vehicles = vehicles;
  options.ego = (xodr_lane_place){.key = route->steps[0].key, .s = route->steps[0].s_start};
  xodr_sim *sim = xodr_sim_create(map, &options, error);
  if (sim && xodr_sim_follow(sim, route->points, route->point_count, error))
    drive(sim, route, (uint32_t)lround(1 / options.tick), error);
  xodr_sim_free(sim);
}

int main(int count, char **words) {
  char *rest = "";
  long vehicles = count == 3 ? strtol(words[2], &rest, 10) : USUAL_VEHICLES;
  if (count < 2 || count > 3 || *rest || vehicles < 0 || vehicles > INT32_MAX) {
    (void)fputs("Usage: drive_town MAP.xodr [VEHICLES]\n", stderr);
    return 2;
  }
  xodr_map *map = load_file(words[1]);
  if (!map) return 1;
  printf("%u roads, %u junctions, %u signals\n", xodr_road_count(map), xodr_junction_count(map),
         xodr_signal_count(map));
  xodr_error error = {0};
  xodr_route route;
  xodr_router *router = xodr_router_create(map);
  bool has_route = router && cross_town(map, router, &route, &error);
  if (has_route) {
    print_directions(map, &route);
    simulate(map, &route, (uint32_t)vehicles, &error);
  }
  if (error.code) (void)fprintf(stderr, "%s\n", error.message);
  else if (!has_route)
    (void)fputs(router ? "No route leads across this map.\n" : "There is not enough memory.\n", stderr);
  xodr_router_free(router); // The route's arrays go with it.
  xodr_free(map);
  return !has_route || error.code;
}
