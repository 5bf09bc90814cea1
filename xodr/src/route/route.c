// The public router: it checks a request, searches, and hands out the itinerary.
#include <xodr/unstable/testing.h>

#include "query/points.h"
#include "route/manoeuvres.h"

struct xodr_router {
  Router search;
  Itinerary itinerary;
  bool is_exhaustive;
};

xodr_route_options xodr_route_defaults(void) {
  return (xodr_route_options){
      .vehicle = XODR_VEHICLE_PASSENGER_CAR, .cost = XODR_COST_DISTANCE, .allows_lane_changes = true};
}

xodr_router *xodr_router_create(const xodr_map *map) {
  xodr_router *router = calloc(1, sizeof *router);
  if (router) router->search.map = map;
  return router;
}

void xodr_router_free(xodr_router *router) {
  if (!router) return;
  router_free(&router->search);
  itinerary_free(&router->itinerary);
  free(router);
}

void xodr_router_set_exhaustive(xodr_router *router, bool is_exhaustive) { router->is_exhaustive = is_exhaustive; }

bool xodr_find_route(xodr_router *router, xodr_lane_place from, xodr_lane_place to, const xodr_route_options *options,
                     xodr_route *out, xodr_error *error) {
  error = CLEARED(error);
  Router *search = &router->search;
  Itinerary *itinerary = &router->itinerary;
  xodr_route_options chosen = options ? *options : xodr_route_defaults();
  bool is_by_time = chosen.cost == XODR_COST_TIME;
  if (!require_place(search->map, error, &from) || !require_place(search->map, error, &to) ||
      !require_vehicle(error, chosen.vehicle) ||
      !require(error, is_by_time || chosen.cost == XODR_COST_DISTANCE, "The cost must be an xodr_cost."))
    return false;
  bool is_found = router_find(
      search, &(RouteRequest){from, to, chosen.vehicle, chosen.allows_lane_changes, is_by_time, router->is_exhaustive});
  if (is_found) itinerary_build(search, itinerary);
  if (is_found && !failed(&search->error)) add_manoeuvres(search, itinerary);
  *error = search->error;
  if (!is_found || failed(error)) return false;
  *out = (xodr_route){
      .length = itinerary->length,
      .duration = itinerary->duration,
      .cost = search->cost,
      .steps = itinerary->steps.items,
      .manoeuvres = itinerary->manoeuvres.items,
      .points = itinerary->points.items,
      .step_count = itinerary->steps.count,
      .manoeuvre_count = itinerary->manoeuvres.count,
      .point_count = itinerary->points.count,
  };
  return true;
}
