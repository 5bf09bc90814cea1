// Chooses a start and a goal, and routes between them.
#include <math.h>
#include <xodr/network.h>

#include "trip.h"

enum { CANDIDATES = 16 };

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

// A lane at the map's edge may lead nowhere, so this tries the next nearest in turn.
bool cross_town(const xodr_map *map, xodr_router *router, xodr_route *route, xodr_error *error) {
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
