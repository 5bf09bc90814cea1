// Terrain and sketched roads through the public headers.
#include <string.h>
#include <xodr/network.h>
#include <xodr/sketch.h>

#include "check.h"

static void a_terrain_from_heights(void) {
  const float heights[] = {0, 2, 4, 0, NAN, 4, 0, 2, 4};
  xodr_grid grid = {{100, 200}, 10, 3, 3};
  xodr_error error;
  xodr_terrain *terrain = xodr_terrain_create(grid, heights, &error);
  xodr_point hit = {0};
  CHECK_NEAR(xodr_terrain_height(terrain, 110, 210), 2, 1e-3);
  CHECK(isnan(xodr_terrain_height(terrain, 99, 210)) && xodr_terrain_bounds(terrain).max.z == 4);
  CHECK(xodr_terrain_raycast(terrain, (xodr_point){105, 200, 50}, (xodr_point){0, 0, -7}, &hit));
  CHECK_NEAR(hit.z, 1, 1e-3);
  CHECK(!xodr_terrain_raycast(terrain, (xodr_point){105, 200, 50}, (xodr_point){0}, &hit));
  xodr_terrain_free(terrain);
  CHECK(!xodr_terrain_create((xodr_grid){{0}, 1, 2, 2}, (const float[]){NAN, NAN, NAN, NAN}, &error) &&
        has_code(&error, "invalid-terrain"));
  CHECK(!xodr_terrain_create((xodr_grid){{0}, 1, 70000, 70000}, heights, &error) && has_code(&error, "limit-terrain"));
  CHECK(!xodr_terrain_create((xodr_grid){{0}, 0, 3, 3}, heights, &error) && has_code(&error, "invalid-argument"));
}

// The second road is given backwards, so the sketch has to turn it.
static const xodr_vec2 FIRST[] = {{-100, 0}, {-50, 20}, {0, 0}}, SECOND[] = {{100, 0}, {50, -20}, {0, 0}};
static const xodr_sketched_road ROADS[] = {{FIRST, 3}, {SECOND, 3}};

static void a_sketch_loads_as_a_map(const xodr_terrain *hills, xodr_sketcher *sketcher) {
  xodr_sketch_options options = xodr_sketch_defaults();
  options.lanes = 3;
  options.name = "<\"Lanes\" & \x01hills>";
  xodr_sketch sketch = {.opendrive = ""};
  CHECK(xodr_sketch_roads(sketcher, ROADS, 2, &options, &sketch, NULL) && sketch.index_count && sketch.max_error < 0.5);
  xodr_map *map = xodr_load(sketch.opendrive, strlen(sketch.opendrive), NULL, NULL);
  CHECK(map != NULL);
  if (!map) return;
  xodr_header header;
  xodr_lane lane = {0};
  xodr_surface_point joint = {0};
  xodr_get_header(map, &header);
  CHECK(is_text(header.name, "<\"Lanes\" &  hills>") && xodr_lane_count(map) == 6 && !xodr_diagnostic_count(map));
  CHECK(xodr_get_lane(map, xodr_lane_key(map, "1", -1, 0), &lane) && lane.successor_count == 1);
  CHECK(lane.successor_count && lane.successors[0] == xodr_lane_key(map, "2", -1, 0));
  CHECK(xodr_road_point(map, "2", 0, 0, &joint));
  CHECK_NEAR(joint.position.z, xodr_terrain_height(hills, 0, 0), 0.1);
  xodr_ground_options settings = xodr_ground_defaults();
  settings.landscape = hills;
  settings.cell_size = 2;
  xodr_terrain *ground = xodr_terrain_ground(map, &settings, NULL);
  CHECK(ground && xodr_terrain_grid(ground).cell_size == 2 && xodr_terrain_height(ground, 0, 0) < joint.position.z);
  xodr_terrain_free(ground);
  xodr_free(map);
}

static void faults_are_named(xodr_sketcher *sketcher) {
  const xodr_vec2 spur[] = {{0, 0}, {0, 80}}, astray[] = {{0, 0}, {900, 5}};
  xodr_sketch sketch = {0};
  xodr_error error;
  CHECK(
      xodr_sketch_roads(sketcher, (const xodr_sketched_road[]){ROADS[0], ROADS[1], {spur, 2}}, 3, NULL, &sketch, NULL));
  CHECK(sketch.problem_count && sketch.problems[0].kind == XODR_PROBLEM_BRANCH && sketch.problems[0].road == 0);
  CHECK(!xodr_sketch_roads(sketcher, &(xodr_sketched_road){astray, 2}, 1, NULL, &sketch, &error) &&
        has_code(&error, "off-terrain"));
  CHECK(xodr_sketch_fault(sketcher).x == 900);
  CHECK(!xodr_sketch_roads(sketcher, &(xodr_sketched_road){spur, 1}, 1, NULL, &sketch, &error) &&
        has_code(&error, "invalid-argument"));
  CHECK(!xodr_sketch_roads(sketcher, ROADS, 2, &(xodr_sketch_options){0}, &sketch, NULL));
  CHECK(xodr_sketch_roads(sketcher, NULL, 0, NULL, &sketch, NULL) && sketch.length == 0);
}

static void crossings_become_junctions_or_bridges(xodr_sketcher *sketcher) {
  const xodr_vec2 across[] = {{-110, 0}, {110, 0}}, along[] = {{0, -110}, {0, 110}}, spur[] = {{0, 0}, {0, 80}};
  const xodr_sketched_road cross[] = {{across, 2}, {along, 2}};
  xodr_sketch_options options = xodr_sketch_defaults();
  xodr_sketch_bridge bridge = {.first_road = 1, .second_road = 0, .is_first_on_top = true};
  xodr_sketch_crossing crossing = {0};
  xodr_sketch sketch = {.opendrive = ""};
  xodr_error error;
  CHECK(xodr_sketch_roads(sketcher, cross, 2, &options, &sketch, NULL) && !xodr_sketch_junction_count(sketcher));
  CHECK(!xodr_sketch_get_crossing(sketcher, 0, &crossing));
  CHECK(!xodr_sketch_network(sketcher, cross, 2, &bridge, 1, &options, &sketch, &error) &&
        has_code(&error, "invalid-argument"));
  options.junctions = true;
  options.pavement_width = 2;
  CHECK(xodr_sketch_roads(sketcher, cross, 2, &options, &sketch, NULL) && xodr_sketch_junction_count(sketcher) == 1);
  xodr_map *map = xodr_load(sketch.opendrive, strlen(sketch.opendrive), NULL, NULL);
  // There are four arms of four lanes, twelve ways through, and four corners.
  CHECK(map && xodr_lane_count(map) == 32 && !xodr_diagnostic_count(map));
  xodr_free(map);
  CHECK(xodr_sketch_network(sketcher, cross, 2, &bridge, 1, &options, &sketch, NULL) &&
        !xodr_sketch_junction_count(sketcher));
  CHECK(xodr_sketch_get_crossing(sketcher, 0, &crossing) && !xodr_sketch_get_crossing(sketcher, 1, &crossing));
  CHECK(crossing.kind == XODR_CROSSING_SECOND_ON_TOP && crossing.is_made && !sketch.problem_count);
  bridge.first_road = 2;
  CHECK(!xodr_sketch_network(sketcher, cross, 2, &bridge, 1, &options, &sketch, &error) &&
        has_code(&error, "invalid-argument"));
  CHECK(xodr_sketch_roads(sketcher, (const xodr_sketched_road[]){ROADS[0], ROADS[1], {spur, 2}}, 3, &options, &sketch,
                          NULL));
  CHECK(xodr_sketch_junction_count(sketcher) == 1 && !sketch.problem_count &&
        !xodr_sketch_get_crossing(sketcher, 0, &crossing));
  CHECK(xodr_sketch_roads(sketcher, NULL, 0, &options, &sketch, NULL) && !xodr_sketch_junction_count(sketcher));
}

int main(void) {
  a_terrain_from_heights();
  xodr_hill_options options = xodr_hill_defaults();
  options.size = 256;
  options.cell_size = 4;
  options.relief = 10;
  xodr_terrain *hills = xodr_terrain_hills(&options, NULL);
  CHECK(xodr_terrain_grid(hills).columns == 65 && xodr_terrain_grid(hills).origin.x == -128);
  xodr_sketcher *sketcher = xodr_sketcher_create(hills);
  a_sketch_loads_as_a_map(hills, sketcher);
  faults_are_named(sketcher);
  crossings_become_junctions_or_bridges(sketcher);
  xodr_sketcher_free(sketcher);
  xodr_terrain_free(hills);
  return check_summary();
}
