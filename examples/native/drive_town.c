// Finds a route across a town, prints its directions, and lets the built-in follower drive it through traffic.
// Usage: drive_town MAP.xodr [VEHICLES]
#include <stdlib.h>
#include <xodr/network.h>
#include <xodr/signals.h>

#include "load_file.h"
#include "trip.h"

enum { USUAL_VEHICLES = 30 };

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
