// The steps of drive_town. A failure goes to `error`, which must start cleared.
#pragma once

#include <xodr/route.h>

// Finds the quickest route from the map's south-west corner to its north-east one. Returns false if there is none.
bool cross_town(const xodr_map *map, xodr_router *router, xodr_route *route, xodr_error *error);
void print_directions(const xodr_map *map, const xodr_route *route);
// Lets the built-in follower drive the route among this many cars, and prints how it went.
void simulate(const xodr_map *map, const xodr_route *route, uint32_t vehicles, xodr_error *error);
