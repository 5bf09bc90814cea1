// The horizon and guidance through the public header, on a road whose middle lane alone goes on.
#include <math.h>
#include <xodr/guidance.h>

#include "check.h"

// These are the keys in lane-change-needed.xodr. The first three lanes are 200 m long, and 4 m wide.
enum { OUTER = 1, MIDDLE, INNER, BEYOND };

static void the_horizon(xodr_guide *guide, const xodr_route *route) {
  xodr_horizon horizon = {0};
  xodr_frenet_point point;
  xodr_frenet_place place;
  xodr_error error;
  CHECK(xodr_look_ahead(guide, (xodr_lane_place){INNER, 10}, route, NULL, &horizon, &error));
  CHECK_NEAR(horizon.length, route->length, 0.01);
  CHECK(horizon.event_count && horizon.events[0].type == XODR_EVENT_SPEED_LIMIT);
  // The first half of a change to the right bends to the right.
  xodr_frenet_at(&horizon.frame, 5, 1, &point);
  CHECK(point.curvature < -0.01 && point.heading < 0);
  xodr_frenet_project(&horizon.frame, point.position, &place);
  CHECK_NEAR(place.distance, 5, 1e-6);
  CHECK_NEAR(place.lateral, 1, 1e-6);

  xodr_horizon_options options = xodr_horizon_defaults();
  options.length = INFINITY;
  CHECK(!xodr_look_ahead(guide, (xodr_lane_place){MIDDLE, 0}, NULL, &options, &horizon, &error) &&
        has_code(&error, "invalid-argument"));
  CHECK(!xodr_look_ahead(guide, (xodr_lane_place){9, 0}, NULL, NULL, &horizon, &error) &&
        has_code(&error, "unknown-lane"));
  CHECK(xodr_look_ahead(guide, (xodr_lane_place){MIDDLE, 0}, NULL, NULL, &horizon, &error) && !error.code);
  CHECK_NEAR(horizon.length, 220, 1e-6);
  xodr_lane_guidance lanes;
  CHECK(!xodr_guide_lanes(guide, (xodr_lane_place){MIDDLE, 0}, NULL, NULL, &lanes, &error) && !error.code);
}

static void following(const xodr_map *map, xodr_guide *guide, const xodr_route *route) {
  xodr_progress progress = {0};
  for (int s = 10; s < 200; s += 10) {
    uint32_t key = s < 150 ? INNER : MIDDLE;
    xodr_surface_point point = {0};
    CHECK(xodr_lane_point(map, key, s, 0, &point));
    CHECK(xodr_follow_route(guide, route, &(xodr_whereabouts){point.position, 0, s, key}, &progress, &progress, NULL));
    CHECK(!progress.is_off_route && progress.count == (key == INNER));
    CHECK_NEAR(progress.along, s - 10, 0.5);
    if (progress.count) CHECK_NEAR(progress.instructions[0].within, 200 - s, 1e-6);
  }
  CHECK(xodr_follow_route(guide, route, &(xodr_whereabouts){{195, 90, 0}}, &progress, &progress, NULL) &&
        progress.is_off_route);
}

int main(int count, char **paths) {
  (void)count;
  xodr_map *map = load_fixture(paths, "lane-change-needed.xodr");
  xodr_router *router = xodr_router_create(map);
  xodr_guide *guide = xodr_guide_create(map);
  xodr_route route = {0};
  CHECK(xodr_find_route(router, (xodr_lane_place){INNER, 10}, (xodr_lane_place){BEYOND, 15}, NULL, &route, NULL));
  the_horizon(guide, &route);
  following(map, guide, &route);
  xodr_guide_free(guide);
  xodr_router_free(router);
  xodr_free(map);
  return check_summary();
}
