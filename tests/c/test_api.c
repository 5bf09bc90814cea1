// The public headers, as a program would use them.
#include <math.h>
#include <string.h>
#include <xodr/mesh.h>

#include "check.h"

static const char ROAD[] =
    "\xEF\xBB\xBF\n\n<?xml version='1.0'?>\n<OpenDRIVE><header/>\n"
    "<road id='Stra\xC3\x9F\x65 \xE2\x82\xAC \xF0\x9F\x9A\x97' length='100'>"
    "<planView><geometry s='0' x='10' y='20' hdg='0' length='100'><line/></geometry></planView>\n"
    "<lanes><laneSection s='0'><right><lane id='-1' type='driving'><width sOffset='0' "
    "a='3,5'/></lane></right></laneSection></lanes></road></OpenDRIVE>";
static const char ID[] = "Stra\xC3\x9F\x65 \xE2\x82\xAC \xF0\x9F\x9A\x97";

static void check_queries(const xodr_map *map) {
  xodr_surface_point point = {0};
  xodr_match match = {0};
  xodr_diagnostic diagnostic = {0};
  CHECK(xodr_lane_count(map) == 1 && xodr_lane_key(map, ID, -1, 50) == 1);
  CHECK(!xodr_lane_key(map, ID, 1, 50) && !xodr_lane_key(map, ID, -1, 101) && !xodr_lane_key(map, "other", -1, 50));
  CHECK(xodr_lane_point(map, 1, 30, 0.25, &point) && !xodr_lane_point(map, 2, 30, 0, &point));
  CHECK_NEAR(point.position.y, 18.5, 1e-12);
  xodr_query query = xodr_query_at(40, 18.5);
  CHECK(xodr_locate(map, &query, &match, 1) == 1 && match.key == 1);
  CHECK_NEAR(match.s, 30, 1e-9);
  CHECK(xodr_diagnostic_count(map) == 1 && xodr_get_diagnostic(map, 0, &diagnostic));
  CHECK(diagnostic.code && strcmp(diagnostic.code, "odd-number") == 0 && diagnostic.line == 6);
}

static void any_chunk_size_gives_the_same_map(void) {
  for (size_t chunk = 1; chunk < 80; chunk++) {
    xodr_loader *loader = xodr_loader_create(NULL);
    for (size_t at = 0, size = strlen(ROAD); at < size; at += chunk)
      CHECK(xodr_loader_feed(loader, ROAD + at, size - at < chunk ? size - at : chunk));
    xodr_map *map = xodr_loader_finish(loader, NULL);
    CHECK(map != NULL);
    if (map) check_queries(map);
    xodr_free(map);
  }
}

static void every_cut_is_named(void) {
  for (size_t size = 6; size < strlen(ROAD); size++) {
    xodr_error error;
    CHECK(!xodr_load(ROAD, size, NULL, &error));
    CHECK(error.code && strcmp(error.code, "truncated") == 0 && error.line >= 3);
  }
}

static void a_straight_lane_is_two_triangles(void) {
  xodr_map *map = xodr_load(ROAD, strlen(ROAD), NULL, NULL);
  xodr_mesher *mesher = xodr_mesher_create(map, 0.01);
  xodr_lane_mesh mesh = {0};
  xodr_error error;
  CHECK(xodr_tile_count(map) == 1 && xodr_mesh_lanes(mesher, 0, &mesh, &error));
  CHECK(mesh.vertex_count == 4 && mesh.index_count == 6);
  CHECK(!xodr_mesh_lanes(mesher, 1, &mesh, &error) && strcmp(error.code, "invalid-argument") == 0);
  xodr_mesher_free(mesher);
  xodr_free(map);
}

int main(void) {
  any_chunk_size_gives_the_same_map();
  every_cut_is_named();
  a_straight_lane_is_two_triangles();
  return check_summary();
}
