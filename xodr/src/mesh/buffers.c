#include "mesh/buffers.h"

#include "geom/polygon.h"

#define MIN_INSTANCE_PIXELS 0.4 // of the middle one of its three sizes
enum { TRIANGLES_PER_INSTANCE = 12 };

bool count_triangles(Mesher *mesher, double triangles) {
  mesher->triangles += triangles;
  if (mesher->triangles > mesher->map->limits.triangles) {
    fail(&mesher->error, "limit-triangles", 0,
         "The mesh needs more than %.0f triangles, which is the limit \"triangles\".", mesher->map->limits.triangles);
  }
  return !failed(&mesher->error);
}

Mesh *mesh_reserve(Mesher *mesher, MeshKind kind, uint32_t vertices, uint32_t triangles) {
  xodr_error *error = &mesher->error;
  Mesh *mesh = &mesher->meshes[kind];
  bool fits = count_triangles(mesher, triangles) && RESERVE(error, mesh->positions, vertices) &&
              RESERVE(error, mesh->normals, vertices) && RESERVE(error, mesh->keys, vertices) &&
              RESERVE(error, mesh->indices, 3 * (uint64_t)triangles);
  if (kind == MESH_LANES || kind == MESH_MARKS) fits = fits && RESERVE(error, mesh->coords, vertices);
  if (kind == MESH_MARKS) fits = fits && RESERVE(error, mesh->dashes, vertices);
  return fits ? mesh : NULL;
}

void add_quad(Mesher *mesher, MeshKind kind, const Vec3 corners[4], Finish finish) {
  Vec3 area = cross(subtract(corners[2], corners[0]), subtract(corners[3], corners[1]));
  Mesh *mesh = dot(area, area) > 1e-14 ? mesh_reserve(mesher, kind, 4, 2) : NULL;
  if (!mesh) return;
  uint32_t first = mesh->positions.count;
  PackedNormal normal = pack_normal(unit(area), finish.material);
  for (int i = 0; i < 4; i++) mesh_vertex(mesher, mesh, corners[i], normal, finish.key);
  mesh_triangle(mesh, first, first + 1, first + 2);
  mesh_triangle(mesh, first, first + 2, first + 3);
}

void add_polygon(Mesher *mesher, MeshKind kind, Vec3 *points, uint32_t count, Finish finish) {
  Mesh *mesh = count >= 3 ? mesh_reserve(mesher, kind, count, count - 2) : NULL;
  if (!mesh || !RESERVE(&mesher->error, mesher->scratch, count)) return;
  polygon_wind(points, count, false);
  uint32_t first = mesh->positions.count;
  for (uint32_t i = 0; i < count; i++) {
    mesh_vertex(mesher, mesh, points[i], pack_normal((Vec3){0, 0, kind == MESH_MARKS ? 0 : 1}, finish.material),
                finish.key);
    if (kind != MESH_MARKS) continue;
    mesh->coords.items[mesh->coords.count++] = (Float2){0};
    mesh->dashes.items[mesh->dashes.count++] = (Float2){0};
  }
  polygon_triangulate(points, count, mesher->scratch.items, &mesh->indices.items[mesh->indices.count]);
  for (uint32_t i = 0; i < 3 * (count - 2); i++) mesh->indices.items[mesh->indices.count++] += first;
}

void add_sleeve(Mesher *mesher, const Vec3 *from, const Vec3 *to, uint32_t count, Finish finish) {
  for (uint32_t i = 0; i + 1 < count; i++)
    add_quad(mesher, MESH_OBJECTS, (const Vec3[]){from[i], from[i + 1], to[i + 1], to[i]}, finish);
}

void add_instance(Mesher *mesher, xodr_shape shape, const Placement *at, Vec3 size, Finish finish, uint32_t face) {
  double breadth =
      greater(lesser(fabs(size.x), fabs(size.y)), lesser(greater(fabs(size.x), fabs(size.y)), fabs(size.z)));
  if (breadth < MIN_INSTANCE_PIXELS * mesher->pixel || !count_triangles(mesher, TRIANGLES_PER_INSTANCE)) return;
  Vec3 x = scaled(at->x, size.x), y = scaled(at->y, size.y), z = scaled(at->z, size.z),
       origin = subtract(at->origin, mesher->origin);
  xodr_instance instance = {
      {{(float)x.x, (float)y.x, (float)z.x, (float)origin.x},
       {(float)x.y, (float)y.y, (float)z.y, (float)origin.y},
       {(float)x.z, (float)y.z, (float)z.z, (float)origin.z}},
      finish.key,
      (uint16_t)finish.material,
      (uint16_t)face,
  };
  PUSH(&mesher->error, mesher->instances[shape], instance);
}

void add_rod(Mesher *mesher, Vec3 from, Vec3 to, double diameter, Finish finish) {
  Vec3 axis = unit(subtract(to, from)),
       side = unit(cross(fabs(axis.z) > 0.9 ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1}, axis));
  double length = norm(subtract(to, from));
  if (length > 1e-3)
    add_instance(mesher, XODR_SHAPE_CYLINDER, &(Placement){from, side, cross(axis, side), axis},
                 (Vec3){diameter, diameter, length}, finish, 0);
}

void start_plan(Mesher *mesher, uint32_t key, xodr_plan_kind kind, double s) {
  if (mesher->keeps_plans) PUSH(&mesher->error, mesher->plans, (Plan){key, kind, {mesher->plan_points.count, 0}, s});
}

void plan_to(Mesher *mesher, Vec3 point) {
  if (!mesher->keeps_plans) return;
  PUSH(&mesher->error, mesher->plan_points, point);
  if (!failed(&mesher->error)) mesher->plans.items[mesher->plans.count - 1].points.count++;
}

void stroke_to(Mesher *mesher, Stroke *stroke, Vec3 point, Vec3 left, double along) {
  Mesh *mesh = mesh_reserve(mesher, MESH_MARKS, 2, stroke->has_started ? 2 : 0);
  if (!mesh) return;
  uint32_t right = mesh->positions.count;
  for (int side = -1; side <= 1; side += 2) {
    double half = side * stroke->width / 2;
    mesh_vertex(mesher, mesh, moved(point, left, half), pack_normal(scaled(left, side), stroke->finish.material),
                stroke->finish.key);
    mesh->coords.items[mesh->coords.count++] = (Float2){(float)along, (float)half};
    mesh->dashes.items[mesh->dashes.count++] = (Float2){(float)stroke->dash, (float)stroke->period};
  }
  if (stroke->has_started) {
    mesh_triangle(mesh, right - 2, right, right + 1);
    mesh_triangle(mesh, right - 2, right + 1, right - 1);
  }
  stroke->has_started = true;
}
