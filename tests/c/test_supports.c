// Embankments, decks and piers: where they are built, and that they leave the roads below free.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xodr/network.h>
#include <xodr/unstable/supports.h>
#include <xodr/vector.h>

#include "check.h"

#define QUARTER_TURN 1.5707963267948966

// A straight road that is 8 m wide and 400 m long.
typedef struct {
  double x, y, heading, z, grade;
  const char *objects;
} Straight;

static xodr_map *load_roads(const Straight *roads, int count) {
  static const char WIDTH[] = "<width sOffset='0' a='4' b='0' c='0' d='0'/>";
  char text[8192] = "<OpenDRIVE><header revMajor='1' revMinor='7'/>";
  for (int i = 0; i < count; i++) {
    const Straight *road = &roads[i];
    (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                   "<road id='%d' length='400' junction='-1'><planView><geometry s='0' x='%g' y='%g' hdg='%.15g' "
                   "length='400'><line/></geometry></planView><elevationProfile><elevation s='0' a='%g' b='%g' c='0' "
                   "d='0'/></elevationProfile><lanes><laneSection s='0'><left><lane id='1' type='driving'>%s</lane>"
                   "</left><center><lane id='0'/></center><right><lane id='-1' type='driving'>%s</lane></right>"
                   "</laneSection></lanes><objects>%s</objects></road>%s",
                   i, road->x, road->y, road->heading, road->z, road->grade, WIDTH, WIDTH,
                   road->objects ? road->objects : "", i + 1 == count ? "</OpenDRIVE>" : "");
  }
  return xodr_load((const uint8_t *)text, strlen(text), NULL, NULL);
}

typedef struct {
  xodr_strip *strips;
  xodr_supports *supports;
  xodr_support_mesh mesh;
  xodr_point origin;
} Built;

static const xodr_bounds EVERYWHERE = {{-1000, -1000, 0}, {1000, 1000, 0}};

static Built build(const xodr_map *map, xodr_bounds region) {
  xodr_header header;
  xodr_get_header(map, &header);
  region.min.z = header.bounds.min.z;
  region.max.z = header.bounds.max.z;
  xodr_point reach = {XODR_SUPPORT_REACH, XODR_SUPPORT_REACH, 0};
  xodr_bounds box = {xodr_subtract(region.min, reach), xodr_add(region.max, reach)};
  uint32_t count = xodr_road_strips(map, box, NULL);
  Built built = {calloc(count + 1, sizeof(xodr_strip)), .origin = region.min};
  CHECK(xodr_road_strips(map, box, built.strips) == count);
  built.supports = xodr_supports_create(built.strips, count, region, NULL);
  while (xodr_supports_step(built.supports)) continue;
  CHECK(xodr_supports_mesh(built.supports, &built.mesh, NULL));
  return built;
}

static void discard(Built *built) {
  xodr_supports_free(built->supports);
  free(built->strips);
}

static xodr_point corner(const Built *built, uint32_t index) {
  const float *at = &built->mesh.positions[3 * (size_t)built->mesh.indices[index]];
  return xodr_add(built->origin, (xodr_point){at[0], at[1], at[2]});
}

// Counts the sampled points of all triangles but the footings that lie in a box.
static int count_within(const Built *built, xodr_bounds box) {
  enum { STEPS = 24 };
  int count = 0;
  for (uint32_t i = built->mesh.first_bridge_index; i < built->mesh.index_count; i += 3) {
    xodr_point a = corner(built, i), b = xodr_subtract(corner(built, i + 1), a);
    xodr_point c = xodr_subtract(corner(built, i + 2), a);
    for (int u = 0; u <= STEPS; u++) {
      for (int v = 0; u + v <= STEPS; v++) {
        xodr_point p = xodr_add(a, xodr_add(xodr_scale(b, (double)u / STEPS), xodr_scale(c, (double)v / STEPS)));
        count += p.x > box.min.x && p.x < box.max.x && p.y > box.min.y && p.y < box.max.y && p.z > box.min.z &&
                 p.z < box.max.z;
      }
    }
  }
  return count;
}

// The lower road runs along the x axis at a height of 0, and this is the room that its traffic needs.
static const Straight LOWER = {-200, 0, 0, 0, 0};
static const xodr_bounds LOWER_ROOM = {{-200, -4, -0.01}, {200, 4, 4.5}};

static void test_overpass(double heading) {
  Straight upper = {-200 * cos(heading), -200 * sin(heading), heading, 7, 0};
  xodr_map *map = load_roads((const Straight[]){LOWER, upper}, 2);
  Built built = build(map, EVERYWHERE);
  CHECK(count_within(&built, LOWER_ROOM) == 0);
  CHECK(count_within(&built, (xodr_bounds){{-3, -3, 6.1}, {3, 3, 6.2}}) > 0); // The deck's underside.
  CHECK(built.mesh.first_bridge_index > 0); // It has piers.
  CHECK(built.mesh.index_count > built.mesh.first_earthwork_index);
  for (uint32_t i = 0; i < built.mesh.first_bridge_index; i++)
    CHECK(fabs(corner(&built, i).y) > 4 && corner(&built, i).z < 0.1);

  // Two regions that share the map between them build the same as one.
  Built south = build(map, (xodr_bounds){EVERYWHERE.min, {1000, 1, 0}});
  Built north = build(map, (xodr_bounds){{-1000, 1, 0}, EVERYWHERE.max});
  CHECK(south.mesh.index_count && south.mesh.index_count + north.mesh.index_count == built.mesh.index_count);
  discard(&south);
  discard(&north);
  discard(&built);
  xodr_free(map);
}

static void test_hill(void) {
  xodr_map *map = load_roads((const Straight[]){{-200, 0, 0, 0, 0.1}, {-200, 60, 0, 5, 0.1}}, 2);
  Built built = build(map, EVERYWHERE);
  CHECK(built.mesh.index_count == 0);
  discard(&built);
  xodr_free(map);
}

// On a plain, a ramp rests on earth although nothing passes under it.
static void test_ramp(void) {
  xodr_map *map = load_roads((const Straight[]){{-200, 0, 0, 0, 0.03}}, 1);
  Built built = build(map, EVERYWHERE);
  CHECK(built.mesh.first_earthwork_index == 0);
  CHECK(count_within(&built, (xodr_bounds){{-201, -50, -1}, {-150, 50, 20}}) == 0);
  CHECK(count_within(&built, (xodr_bounds){{-30, 10, 0}, {-20, 20, 1.5}}) > 0);
  discard(&built);
  xodr_free(map);
}

// A road on a terrace gets a bank, or a wall where the gap is narrow, but no stilts.
static void test_terrace(double gap) {
  xodr_map *map = load_roads((const Straight[]){LOWER, {-200, 8 + gap, 0, 6, 0}}, 2);
  Built built = build(map, EVERYWHERE);
  CHECK(built.mesh.first_earthwork_index == 0);
  CHECK(count_within(&built, (xodr_bounds){LOWER_ROOM.min, {200, 3.99, 10}}) == 0);
  CHECK(count_within(&built, (xodr_bounds){{-100, 3.99, 0}, {100, 4.1 + gap, 0.5}}) > 0);
  discard(&built);
  xodr_free(map);
}

static void test_own_piers(void) {
  Straight upper = {0,
                    -200,
                    QUARTER_TURN,
                    7,
                    0,
                    "<object id='1' type='obstacle' s='190' t='0' zOffset='-7' height='6' radius='1'/>"
                    "<object id='2' type='obstacle' s='210' t='0' zOffset='-7' height='6' radius='1'/>"
                    "<bridge id='3' s='180' length='40' type='concrete'/>"};
  xodr_map *map = load_roads((const Straight[]){LOWER, upper}, 2);
  Built built = build(map, EVERYWHERE);
  CHECK(built.mesh.first_bridge_index == 0 && built.mesh.first_earthwork_index > 0);
  CHECK(count_within(&built, (xodr_bounds){{-9, -15, 7.01}, {9, 15, 9}}) == 0); // The tiles have its parapets.
  discard(&built);
  xodr_free(map);
}

static void test_fixture(const char *path) {
  size_t size = 0;
  const uint8_t *bytes = read_file(path, &size);
  xodr_map *map = xodr_load(bytes, size, NULL, NULL);
  if (!map) return;
  Built built = build(map, EVERYWHERE);
  bool is_sound = true;
  for (uint32_t i = 0; i < built.mesh.index_count; i++)
    is_sound = is_sound && built.mesh.indices[i] < built.mesh.vertex_count && isfinite(xodr_length(corner(&built, i)));
  CHECK(is_sound);
  discard(&built);
  xodr_free(map);
}

int main(int count, char **paths) {
  test_overpass(QUARTER_TURN);
  test_overpass(0.4);
  test_hill();
  test_ramp();
  test_terrace(0);
  test_terrace(5);
  test_terrace(15);
  test_own_piers();
  for (int i = 1; i < count; i++) test_fixture(paths[i]);
  return check_summary();
}
