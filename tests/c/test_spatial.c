#include "check.h"
#include "geom/polygon.h"
#include "geom/rtree.h"

static void the_tree_finds_what_a_scan_finds(uint32_t count) {
  static Box boxes[1000];
  xodr_error error = {0};
  RTree tree = {0};
  for (uint32_t i = 0; i < count; i++) {
    Vec3 corner = {5e5 + random_between(0, 1000), 5e6 + random_between(0, 1000), 0};
    boxes[i] = (Box){corner, add(corner, (Vec3){random_between(0, 60), random_between(0, 60), 0})};
    rtree_add(&error, &tree, &boxes[i], 0);
  }
  rtree_pack(&error, &tree);
  for (int trial = 0; trial < 100; trial++) {
    Vec2 at = {5e5 + random_between(0, 1000), 5e6 + random_between(0, 1000)};
    double reach = random_between(0, 400);
    bool found[1000] = {0};
    RTreeSearch search;
    rtree_search(&search, &tree, at, reach);
    for (uint32_t item = rtree_next(&search); item != NONE; item = rtree_next(&search)) found[item] = !found[item];
    for (uint32_t i = 0; i < count; i++) {
      double gap = greater(greater(boxes[i].min.x - at.x, at.x - boxes[i].max.x),
                           greater(boxes[i].min.y - at.y, at.y - boxes[i].max.y));
      CHECK(found[i] == (gap <= reach) || fabs(gap - reach) < 1e-3);
    }
  }
  free(tree.nodes.items);
}

static void triangles_tile_a_concave_polygon(void) {
  for (uint32_t count = 4; count <= 60; count++) {
    Vec3 star[60];
    uint32_t ring[60], triangles[3 * 58];
    for (uint32_t i = 0; i < count; i++)
      star[i] = scaled((Vec3){cos(2 * PI * i / count), sin(2 * PI * i / count), 0}, random_between(1, 10));
    polygon_triangulate(star, count, ring, triangles);
    double covered = 0;
    for (uint32_t i = 0; i < 3 * (count - 2); i += 3)
      covered +=
          fabs(polygon_area((const Vec3[]){star[triangles[i]], star[triangles[i + 1]], star[triangles[i + 2]]}, 3));
    CHECK_NEAR(covered, polygon_area(star, count), 1e-9);
  }
}

int main(void) {
  static const uint32_t COUNTS[] = {0, 1, 2, 8, 9, 65, 1000};
  for (size_t i = 0; i < LENGTH_OF(COUNTS); i++) the_tree_finds_what_a_scan_finds(COUNTS[i]);
  triangles_tile_a_concave_polygon();
  return check_summary();
}
