#include <string.h>
#include <xodr/geometry.h>

#include "check.h"

#define QUARTER 1.5707963267948966
#define CHECK_SAME(a, b) CHECK_NEAR(xodr_distance(a, b), 0, 1e-9)
#define POINT(...) ((xodr_point){__VA_ARGS__})

static xodr_point any_point(double reach) {
  return POINT(random_between(-reach, reach), random_between(-reach, reach), random_between(-reach, reach));
}

static xodr_transform any_transform(void) {
  xodr_point angles = any_point(4);
  return (xodr_transform){any_point(100), {angles.x, angles.y, angles.z}};
}

static void vectors(void) {
  CHECK_SAME(xodr_cross(POINT(1, 0, 0), POINT(0, 2, 0)), POINT(0, 0, 2));
  CHECK_SAME(xodr_unit(POINT(0, 3, 4)), POINT(0, 0.6, 0.8));
  CHECK_SAME(xodr_unit(POINT(0, 0, 0)), POINT(0, 0, 0));
  CHECK_NEAR(xodr_angle(POINT(1, 1, 0), POINT(0, 0, 5)), QUARTER, 1e-12);
  CHECK(xodr_vec2_cross((xodr_vec2){1, 0}, xodr_vec2_unit((xodr_vec2){0, 7})) == 1);
  xodr_ivec3 large = xodr_ivec3_scale((xodr_ivec3){3, 4, 0}, 100000);
  CHECK(xodr_ivec3_dot(large, large) == 250000000000 && xodr_ivec3_length(large) == 500000);
}

static void transforms(void) {
  CHECK_SAME(xodr_forward((xodr_rotation){.heading = QUARTER}), POINT(0, 1, 0));
  CHECK_SAME(xodr_right((xodr_rotation){.heading = QUARTER}), POINT(1, 0, 0));
  CHECK_SAME(xodr_forward((xodr_rotation){.pitch = QUARTER}), POINT(0, 0, -1));
  CHECK_SAME(xodr_up((xodr_rotation){.roll = QUARTER}), POINT(0, -1, 0));
  for (int i = 0; i < 1000; i++) {
    xodr_transform parent = any_transform(), child = any_transform();
    if (i % 4 == 0)
      parent.rotation = (xodr_rotation){0, i % 8 ? 0 : QUARTER, QUARTER}; // so that results point straight up
    if (i % 4 == 0) child.rotation.heading = QUARTER, child.rotation.pitch = 0;
    xodr_point point = any_point(50), moved = xodr_transform_point(parent, point);
    CHECK_SAME(xodr_untransform_point(parent, moved), point);
    CHECK_SAME(xodr_transform_point(xodr_transform_inverse(parent), moved), point);
    CHECK_SAME(xodr_transform_point(xodr_transform_compose(parent, child), point),
               xodr_transform_point(parent, xodr_transform_point(child, point)));
    xodr_matrix matrix = xodr_transform_matrix(parent);
    const double *row = matrix.rows[i % 3], expected[] = {moved.x, moved.y, moved.z};
    CHECK_NEAR(row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3], expected[i % 3], 1e-9);
  }
}

static void boxes(void) {
  xodr_box box = {{{10, 0, 1}, {.heading = QUARTER}}, {2, 1, 0.5}};
  xodr_point corners[8];
  xodr_box_corners(box, corners);
  CHECK_SAME(corners[1], POINT(11, 2, 0.5));
  for (int i = 0; i < 8; i++) CHECK(xodr_box_contains(box, corners[i]));
  CHECK(xodr_box_contains(box, POINT(10, 1.9, 1)) && !xodr_box_contains(box, POINT(11.9, 0, 1)));
  xodr_engine_box unreal = xodr_box_to_engine(box, XODR_UNREAL);
  CHECK_SAME(unreal.extent, POINT(200, 100, 50));
  CHECK_NEAR(unreal.pose.yaw, -90, 1e-12);
  CHECK_SAME(xodr_box_from_engine(unreal, XODR_UNREAL).extent, box.extent);
}

// In CARLA the forward vector is (cos p cos y, cos p sin y, sin p), and the right one sinks by cos p sin r.
static void engines(void) {
  for (int i = 0; i < 100; i++) {
    xodr_point angles = any_point(3), degrees = xodr_scale(angles, 90 / QUARTER);
    xodr_engine_transform theirs = {any_point(100), degrees.x, degrees.y, degrees.z};
    xodr_transform ours = xodr_transform_from_engine(theirs, XODR_CARLA);
    CHECK_SAME(xodr_point_to_engine(xodr_forward(ours.rotation), XODR_CARLA),
               POINT(cos(angles.x) * cos(angles.y), cos(angles.x) * sin(angles.y), sin(angles.x)));
    CHECK_NEAR(xodr_right(ours.rotation).z, -cos(angles.x) * sin(angles.z), 1e-12);
    xodr_engine_transform back = xodr_transform_to_engine(ours, XODR_UNREAL);
    CHECK_SAME(xodr_scale(back.location, 0.01), theirs.location);
    CHECK_SAME(POINT(back.pitch, back.yaw, back.roll), degrees);
  }
}

static void curves(void) {
  xodr_cubic cubic = {1, 2, 3, 4};
  CHECK(xodr_cubic_value(cubic, 2) == 49 && xodr_cubic_slope(cubic, 2) == 62);
  CHECK(xodr_cubic_value(xodr_cubic_shift(cubic, 5), 7) == 49);
  CHECK(xodr_cubic_value(xodr_cubic_sum(cubic, xodr_cubic_scale(cubic, 2)), 2) == 147);
  xodr_nearest near = xodr_nearest_on_segment(POINT(3, 4, 0), POINT(0, 0, 0), POINT(10, 0, 0));
  CHECK(near.along == 3 && near.distance == 4);
  CHECK(xodr_nearest_on_segment(POINT(3, 4, 0), POINT(0, 0, 0), POINT(0, 0, 0)).distance == 5);
  for (int i = 0; i < 200; i++) {
    xodr_arc arc = {any_point(5), random_between(-3, 3), i % 10 ? random_between(-0.5, 0.5) : i * 1e-15,
                    random_between(0, 20)};
    xodr_point point = any_point(15), at = arc.start;
    point.z = at.z;
    double least = xodr_distance(point, at), step = arc.length / 4000;
    for (int j = 0; j < 4000; j++) {
      double heading = arc.heading + arc.curvature * (j + 0.5) * step;
      at = xodr_add(at, POINT(step * cos(heading), step * sin(heading), 0));
      least = fmin(least, xodr_distance(point, at));
    }
    CHECK_NEAR(xodr_nearest_on_arc(point, arc).distance, least, 1e-3);
  }
}

static double upward_area(xodr_mesh mesh) {
  double area = 0;
  for (const uint32_t *corners = mesh.indices; corners < mesh.indices + mesh.index_count; corners += 3) {
    xodr_point first = mesh.positions[corners[0]];
    double part =
        xodr_cross(xodr_subtract(mesh.positions[corners[1]], first), xodr_subtract(mesh.positions[corners[2]], first))
            .z /
        2;
    CHECK(part > 0);
    area += part;
  }
  return area;
}

static void builder(void) {
  xodr_builder *near = xodr_builder_create(), *far = xodr_builder_create();
  xodr_error error;
  CHECK(!xodr_builder_validate(near, &error) && strstr(error.message, "no triangle"));
  xodr_builder_material(near, "asphalt");
  xodr_builder_fan(near, (const xodr_point[]){{-2, 0}, {0, 0}, {0, 1}, {-2, 1}}, NULL, 4);
  xodr_builder_strip(near, (const xodr_point[]){{0, 1}, {0, 0}, {3, 1}, {3, 0}},
                     (const xodr_vec2[]){{0, 0}, {1, 0}, {0, 3}, {1, 3}}, 4);
  xodr_builder_material(far, "gravel");
  xodr_builder_strip(far, (const xodr_point[]){{4, 1}, {4, 0}, {9, 1}, {9, 0}}, NULL, 4);
  xodr_builder_stitch(near, far, 2);
  xodr_builder_free(far);
  xodr_mesh mesh = xodr_builder_mesh(near);
  CHECK(xodr_builder_validate(near, NULL) && upward_area(mesh) == 11 && mesh.uvs[7].y == 3);
  CHECK(mesh.material_count == 2 && !strcmp(mesh.materials[1].name, "gravel") && mesh.materials[1].first_index == 18);
  xodr_builder_triangle(near, 0, 1, 12);
  CHECK(!xodr_builder_validate(near, &error) && strstr(error.message, "Triangle 8 names vertex 12"));
  xodr_builder_merge(near, near);
  CHECK(!xodr_builder_validate(near, &error) && strstr(error.message, "itself"));
  xodr_builder_free(near);
}

static bool is_odd(uint32_t item, void *calls) {
  ++*(int *)calls;
  return item % 2;
}

static double side_of(xodr_segment line, xodr_point point) {
  return xodr_cross(xodr_subtract(line.end, line.start), xodr_subtract(point, line.start)).z;
}

static void tree(void) {
  enum { COUNT = 3000 };
  static xodr_segment items[COUNT];
  xodr_rtree *rtree = xodr_rtree_create();
  xodr_point centre = {500000, 5400000, 0};
  xodr_hit hits[3];
  CHECK(!xodr_rtree_nearest(rtree, centre, INFINITY, NULL, hits, 3) &&
        !xodr_rtree_add(rtree, &(xodr_segment){{NAN}}, 1));
  for (int i = 0; i < COUNT; i++) {
    xodr_point start = xodr_add(centre, any_point(100));
    items[i] = (xodr_segment){start, xodr_add(start, any_point(i % 3 ? 10 : 0))};
    CHECK(xodr_rtree_add(rtree, &items[i], 1));
  }
  for (int round = 0; round < 50; round++) {
    xodr_segment query = {xodr_add(centre, any_point(100)), xodr_add(centre, any_point(100))};
    int calls = 0;
    CHECK(xodr_rtree_nearest(rtree, query.start, INFINITY, &(xodr_filter){is_odd, &calls}, hits, 3) == 3 &&
          calls < 200);
    uint32_t nearer = 0, crossing = 0, above = 0;
    for (int i = 0; i < COUNT; i++) {
      nearer +=
          i % 2 && xodr_nearest_on_segment(query.start, items[i].start, items[i].end).distance <= hits[2].distance;
      crossing += side_of(query, items[i].start) * side_of(query, items[i].end) < 0 &&
                  side_of(items[i], query.start) * side_of(items[i], query.end) < 0;
      above += fmax(items[i].start.y, items[i].end.y) >= query.start.y;
    }
    CHECK(nearer == 3 && hits[0].item % 2 && hits[0].distance <= hits[1].distance);
    CHECK(xodr_rtree_crossing(rtree, query, NULL, NULL, 0) == crossing);
    CHECK(xodr_rtree_within(rtree, POINT(-INFINITY, query.start.y, -INFINITY), POINT(INFINITY, INFINITY, INFINITY),
                            NULL, NULL, 0) == above);
  }
  xodr_rtree_free(rtree);
}

int main(void) {
  vectors();
  transforms();
  boxes();
  engines();
  curves();
  builder();
  tree();
  return check_summary();
}
