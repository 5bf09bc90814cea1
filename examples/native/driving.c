// Runs traffic, with an ego that follows a route.
#include <stdio.h>
#include <xodr/sim.h>

#include "trip.h"

#define ARRIVED 5.0 // The ego has arrived once it stands within this many metres of the goal.
#define STANDING 0.1 // Below this many m/s it counts as standing.
enum { MAX_SECONDS = 1800 };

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

void simulate(const xodr_map *map, const xodr_route *route, uint32_t vehicles, xodr_error *error) {
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = 1;
  options.vehicles = vehicles;
  options.ego = (xodr_lane_place){.key = route->steps[0].key, .s = route->steps[0].s_start};
  xodr_sim *sim = xodr_sim_create(map, &options, error);
  if (sim && xodr_sim_set_route(sim, route, error) && xodr_sim_follow(sim, route->points, route->point_count, error))
    drive(sim, route, (uint32_t)lround(1 / options.tick), error);
  xodr_sim_free(sim);
}
