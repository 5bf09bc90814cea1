// What the public headers say about roads, lanes, signals and objects.
#include <math.h>
#include <xodr/mesh.h>
#include <xodr/network.h>
#include <xodr/objects.h>
#include <xodr/spatial.h>

#include "check.h"

// The keys of furniture.xodr's lanes, from right to left.
enum { RIGHT_PAVEMENT = 1, BUS_LANE, RIGHT_LANE, LEFT_LANE, LEFT_PAVEMENT };

static void roads_and_sections(const xodr_map *map) {
  xodr_header header;
  xodr_road road = {0};
  xodr_section section = {0};
  xodr_junction junction;
  xodr_get_header(map, &header);
  CHECK(header.major == 1 && header.minor == 9 && is_text(header.name, "furniture") && !*header.geo_reference);
  CHECK_NEAR(header.bounds.max.y, 6, 1e-6);
  CHECK(xodr_road_count(map) == 1 && xodr_find_road(map, "1") == 0 && xodr_find_road(map, "2") == XODR_NONE);
  CHECK(xodr_get_road(map, 0, &road) && road.length == 100 && road.junction == XODR_NONE && road.section_count == 1);
  CHECK(xodr_get_section(map, 0, 0, &section) && section.first_key == 1 && section.lane_count == 5);
  CHECK(xodr_find_section(map, 0, 100) == 0 && xodr_find_section(map, 0, 100.01) == XODR_NONE);
  CHECK(xodr_find_lane(map, 0, 0, -1) == RIGHT_LANE && !xodr_find_lane(map, 0, 0, 0));
  CHECK_NEAR(xodr_lane_length(map, LEFT_LANE), 100, 1e-6);
  // Nothing is found at an index that names nothing.
  CHECK(!xodr_get_road(map, XODR_NONE, &road) && !xodr_get_section(map, 0, 1, &section));
  CHECK(!xodr_find_lane(map, XODR_NONE, XODR_NONE, -1) && xodr_lane_road(map, 0) == XODR_NONE);
  CHECK(isnan(xodr_lane_length(map, 6)) && xodr_find_section(map, 0, NAN) == XODR_NONE);
  CHECK(!xodr_junction_count(map) && !xodr_get_junction(map, 0, &junction) &&
        !xodr_get_junction_control(map, 0, 0, &(xodr_controlled){0}));
}

static void check_limit(const xodr_map *map, uint32_t key, double s, double limit, xodr_speed_source source) {
  xodr_lane_properties found = {0};
  CHECK(xodr_get_lane_properties(map, key, s, NULL, &found) && found.speed_limit_source == source);
  CHECK(found.speed_limit == limit || fabs(found.speed_limit - limit) < 1e-9);
}

static void rules_on_lanes(const xodr_map *map) {
  check_limit(map, RIGHT_LANE, 10, 50 / 3.6, XODR_SPEED_SOURCE_ROAD);
  check_limit(map, RIGHT_LANE, 30, 30 / 3.6, XODR_SPEED_SOURCE_SIGNAL);
  check_limit(map, RIGHT_LANE, 95, INFINITY, XODR_SPEED_SOURCE_ROAD);
  check_limit(map, LEFT_LANE, 30, 20 * 0.44704, XODR_SPEED_SOURCE_LANE);
  xodr_lane_properties found = {0};
  CHECK(xodr_get_lane_properties(map, RIGHT_LANE, 10, NULL, &found) && is_text(found.road_type, "town"));
  CHECK(is_text(found.left_mark.color, "yellow") && found.left_mark.lane_change == XODR_LANE_CHANGE_NONE);
  CHECK(is_text(found.right_mark.type, "broken") && found.right_mark.width == 0.15 && isnan(found.left_mark.width));
  CHECK(xodr_get_lane_properties(map, RIGHT_PAVEMENT, 10, NULL, &found) && !found.right_mark.type);
  CHECK(!xodr_get_lane_properties(map, RIGHT_LANE, 101, NULL, &found) &&
        !xodr_get_lane_properties(map, 0, 10, NULL, &found));
  xodr_access_rule rule = {0};
  CHECK(xodr_get_access_rule(map, BUS_LANE, 10, 1, &rule) && rule.allows && is_text(rule.restriction, "taxi"));
  CHECK(xodr_get_access_rule(map, BUS_LANE, 60, 0, &rule) && !rule.allows && is_text(rule.restriction, "truck"));
  CHECK(!xodr_get_access_rule(map, BUS_LANE, 60, 1, &rule));
}

static void signals(const xodr_map *map) {
  uint32_t light = xodr_find_signal(map, "light");
  xodr_signal signal = {0};
  xodr_signal_link link = {0};
  CHECK(xodr_signal_count(map) == 7 && light == XODR_FIRST_SIGNAL_KEY + 5 && !xodr_find_signal(map, "box"));
  CHECK(xodr_get_signal(map, XODR_FIRST_SIGNAL_KEY, &signal) && signal.kind == XODR_SIGNAL_SPEED_LIMIT);
  CHECK(signal.placement.s == 20 && signal.placement.validity_count == 1 && signal.placement.validities[0].from == -1);
  CHECK(xodr_get_signal(map, light, &signal) && signal.kind == XODR_SIGNAL_TRAFFIC_LIGHT && isnan(signal.speed_limit));
  CHECK(xodr_get_signal_link(map, light, 0, &link) && is_text(link.id, "line") &&
        !xodr_get_signal_link(map, light, 1, &link));
  CHECK(xodr_get_signal_dependency(map, light, 0, &link) && is_text(link.type, "plate"));
  CHECK(!xodr_get_signal(map, light + 2, &signal) && !xodr_get_signal(map, RIGHT_LANE, &signal));
  xodr_controlled control;
  CHECK(xodr_controller_count(map) == 1 && xodr_get_control(map, 0, 0, &control) && is_text(control.id, "light") &&
        !xodr_get_control(map, 0, 1, &control));

  xodr_keys lanes = {0};
  xodr_matches stops = {0};
  xodr_placements references = {0};
  xodr_error error;
  CHECK(xodr_signal_lanes(map, light, &lanes, NULL) && lanes.count == 2 && lanes.items[0] == BUS_LANE);
  CHECK(xodr_signal_stops(map, light, &stops, NULL) && stops.count == 2 && stops.items[1].s == 76);
  CHECK(xodr_signal_references(map, light, &references, NULL) && references.count == 1 && references.items[0].s == 76);
  // A list is emptied by a call that fails, and the error is cleared by one that does not.
  CHECK(!xodr_signal_lanes(map, 0, &lanes, &error) && has_code(&error, "unknown-signal") && !lanes.count);
  CHECK(xodr_signal_lanes(map, xodr_find_signal(map, "stop"), &lanes, &error) && !error.code && lanes.count == 1);
  xodr_free_items(lanes.items);
  xodr_free_items(stops.items);
  xodr_free_items(references.items);
}

static void objects(const xodr_map *map) {
  uint32_t box = xodr_find_object(map, "box");
  xodr_object object = {0};
  xodr_repeat repeat = {0};
  xodr_placements references = {0};
  xodr_error error;
  CHECK(box == XODR_FIRST_OBJECT_KEY && xodr_get_object(map, box, &object) && object.length == 4 &&
        isnan(object.radius));
  CHECK_NEAR(object.position.y, 12, 1e-9);
  CHECK(xodr_get_repeat(map, xodr_find_object(map, "posts"), 0, &repeat) && repeat.distance == 10);
  CHECK(xodr_get_object(map, box + xodr_object_count(map) - 1, &object) && is_text(object.type, "bridge"));
  CHECK(xodr_object_references(map, box, &references, NULL) && references.count == 1 &&
        references.items[0].orientation == -1);
  CHECK(!xodr_object_references(map, box - 1, &references, &error) && has_code(&error, "unknown-object"));
  xodr_free_items(references.items);
}

static void finding_by_place(const xodr_map *map) {
  const xodr_point points[] = {{10, -2, NAN}, {10, 40, 0}, {NAN, 0, 0}, {70, 1, 0}};
  uint32_t found[4] = {0};
  double s[4] = {0}, t[4] = {0};
  CHECK(xodr_locate_many(map, NULL, points, 4, found, s, t, NULL));
  CHECK(found[0] == RIGHT_LANE && !found[1] && !found[2] && isnan(s[2]) && found[3] == LEFT_LANE);
  CHECK_NEAR(s[3] + t[3], 71, 1e-9);

  xodr_nearby_list nearby = {0};
  xodr_keys keys = {0};
  xodr_crossings crossings = {0};
  xodr_error error;
  CHECK(xodr_nearest_signals(map, 31, 5, 2, INFINITY, &nearby, NULL) && nearby.count == 2);
  CHECK(nearby.count && nearby.items[0].key == xodr_find_signal(map, "stop") && nearby.items[0].distance == 1);
  CHECK(!xodr_nearest_objects(map, NAN, 0, 1, INFINITY, &nearby, &error) && has_code(&error, "invalid-argument"));
  CHECK(xodr_within_box(map, (xodr_bounds){{29, 1, -INFINITY}, {31, 5.5, INFINITY}}, &keys, NULL) && keys.count >= 3);
  CHECK(keys.count >= 3 && keys.items[0] == LEFT_LANE && keys.items[1] == LEFT_PAVEMENT &&
        keys.items[2] == xodr_find_signal(map, "stop"));
  CHECK(xodr_lanes_crossed(map, (const xodr_point[]){{5, -1, NAN}, {5, 3, NAN}}, 2, &crossings, NULL));
  CHECK(crossings.count == 2 && crossings.items[1].key == LEFT_LANE && fabs(crossings.items[1].entry - 1) < 1e-6);
  xodr_free_items(nearby.items);
  xodr_free_items(keys.items);
  xodr_free_items(crossings.items);
}

static void whole_tiles(const xodr_map *map) {
  xodr_mesher *mesher = xodr_mesher_create(map, 0.01);
  xodr_tile tile;
  xodr_error error;
  uint32_t yellow = 0, plates = 0;
  for (uint32_t i = 0; i < xodr_tile_count(map) && xodr_mesh_tile(mesher, i, &tile, NULL); i++) {
    for (size_t j = 0; j < tile.marks.vertex_count; j++)
      yellow += tile.marks.normals[4 * j + 3] == XODR_MATERIAL_YELLOW;
    for (uint32_t j = 0; j < tile.group_count; j++)
      plates += tile.groups[j].shape == XODR_SHAPE_PLATE ? tile.groups[j].count : 0;
  }
  CHECK(yellow >= 4 && plates >= 5);
  CHECK(!xodr_mesh_tile(mesher, xodr_tile_count(map), &tile, &error) && has_code(&error, "invalid-argument"));
  xodr_mesher_free(mesher);
}

int main(int count, char **paths) {
  (void)count;
  xodr_map *map = load_fixture(paths, "furniture.xodr");
  roads_and_sections(map);
  rules_on_lanes(map);
  signals(map);
  objects(map);
  finding_by_place(map);
  whole_tiles(map);
  xodr_free(map);
  return check_summary();
}
