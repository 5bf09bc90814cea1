// Prints a route's manoeuvres, with the road and the speed limit that each leads to.
#include <math.h>
#include <stdio.h>
#include <xodr/network.h>

#include "trip.h"

void print_directions(const xodr_map *map, const xodr_route *route) {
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
    xodr_get_lane_properties(map, manoeuvre->key, lane.s_start, NULL, &properties);
    printf("  at %.0f m, ", manoeuvre->distance);
    if (manoeuvre->roundabout_exit) printf("take exit %u of the roundabout", manoeuvre->roundabout_exit);
    else printf("%s %s", TYPES[manoeuvre->type], DIRECTIONS[manoeuvre->direction]);
    printf(" onto road %s", lane.road);
    if (isfinite(properties.speed_limit)) printf(" (%.0f km/h)", 3.6 * properties.speed_limit);
    printf("\n");
  }
}
