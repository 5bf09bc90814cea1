// What the public headers say about meanings, right of way and the rarer parts of the standard.
#include <math.h>
#include <string.h>
#include <xodr/objects.h>
#include <xodr/railway.h>

#include "check.h"

static void speeds_by_vehicle(const xodr_map *map) {
  xodr_signal sign = {0};
  xodr_lane_properties properties = {0};
  uint32_t key = xodr_find_signal(map, "limit");
  CHECK(xodr_get_signal(map, key, &sign) && sign.meaning == XODR_MEANING_SPEED_LIMIT && sign.basis == XODR_BASIS_CODE);
  CHECK(sign.users == 1U << XODR_ROAD_USER_TRUCK && sign.board == xodr_find_signal(map, "board"));
  uint32_t lane = xodr_lane_key(map, "west", -1, 20);
  CHECK(xodr_get_lane_properties(map, lane, 20, &(xodr_traveller){XODR_VEHICLE_TRUCK}, &properties) &&
        properties.speed_signal == key);
  CHECK(xodr_get_lane_properties(map, lane, 20, NULL, &properties) &&
        properties.speed_signal == xodr_find_signal(map, "zone"));
  CHECK(xodr_get_lane_properties(map, lane, 1, NULL, &properties) &&
        properties.speed_limit_source == XODR_SPEED_SOURCE_REGULATION);
  CHECK(!xodr_get_lane_properties(map, lane, 1, &(xodr_traveller){XODR_VEHICLE_BICYCLE + 1}, &properties));
}

static void junction_and_railway(const xodr_map *map) {
  xodr_conflicts conflicts = {0};
  xodr_cross_path path = {0};
  xodr_switch rail_switch = {0};
  CHECK(xodr_movement_conflicts(map, 0, &conflicts, NULL) && conflicts.count == 1);
  CHECK(conflicts.count && conflicts.items[0].yields == xodr_lane_key(map, "through", -1, 1));
  CHECK(xodr_get_cross_path(map, 0, 0, &path) && is_text(path.end.road, "north") &&
        !xodr_get_cross_path(map, 0, 1, &path));
  CHECK(xodr_get_switch(map, 0, &rail_switch) && is_text(rail_switch.side_track.road, "siding"));
  CHECK(!xodr_get_cross_path(map, XODR_NONE, 0, &path) && !xodr_group_junction(map, 0, XODR_NONE));
  xodr_free_items(conflicts.items);
}

static void lines(const xodr_map *map) {
  xodr_points points = {0};
  xodr_error error;
  uint32_t lane = xodr_lane_key(map, "west", -1, 0);
  CHECK(xodr_border_points(map, lane, XODR_SIDE_LEFT, 1, 0.01, &points, &error) && points.count == 2);
  CHECK(!xodr_border_points(map, lane, XODR_SIDE_LEFT, 2, 0.01, &points, &error) &&
        is_text(error.code, "invalid-argument"));
  CHECK(!xodr_border_points(map, lane, XODR_SIDE_LEFT, 0, NAN, &points, &error) && !points.count);
  xodr_free_items(points.items);
}

// Returns the map, or NULL.
static xodr_map *load_with_sign(const xodr_sign_entry *entry, xodr_error *error) {
  static const char XML[] = "<OpenDRIVE><road id='1' length='9'><planView><geometry s='0' x='0' y='0' hdg='0' "
                            "length='9'><line/></geometry></planView>"
                            "<signals><signal id='1' s='1' country='JP' type='330'/></signals></road></OpenDRIVE>";
  xodr_loader *loader = xodr_loader_create(NULL);
  xodr_loader_add_sign(loader, entry);
  xodr_loader_feed(loader, XML, strlen(XML));
  return xodr_loader_finish(loader, error);
}

static void own_catalogue(void) {
  xodr_error error;
  xodr_signal sign = {0};
  xodr_map *map =
      load_with_sign(&(xodr_sign_entry){.country = "JP", .type = "330", .meaning = XODR_MEANING_STOP}, &error);
  CHECK(map && xodr_get_signal(map, XODR_FIRST_SIGNAL_KEY, &sign) && sign.kind == XODR_SIGNAL_STOP);
  xodr_free(map);
  CHECK(!load_with_sign(&(xodr_sign_entry){.meaning = XODR_MEANING_STOP}, &error) &&
        is_text(error.code, "invalid-argument"));
  CHECK(!load_with_sign(NULL, &error));
}

int main(int count, char **paths) {
  (void)count;
  xodr_map *map = load_fixture(paths, "standard.xodr");
  speeds_by_vehicle(map);
  junction_and_railway(map);
  lines(map);
  xodr_free(map);
  own_catalogue();
  return check_summary();
}
