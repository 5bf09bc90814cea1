#include "geom/polygon.h"

#include <string.h>

// Twice the signed area of the triangle.
static double turn(Vec3 a, Vec3 b, Vec3 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

double polygon_area(const Vec3 *points, uint32_t count) {
  double sum = 0;
  for (uint32_t i = 2; i < count; i++) sum += turn(points[0], points[i - 1], points[i]);
  return sum / 2;
}

bool polygon_contains(const Vec3 *points, uint32_t count, Vec3 point) {
  bool is_inside = false;
  for (uint32_t i = 0; i < count; i++)
    is_inside = is_inside != edge_crosses_ray(points[i], points[(i + 1) % count], point);
  return is_inside;
}

void polygon_wind(Vec3 *points, uint32_t count, bool is_clockwise) {
  if ((polygon_area(points, count) < 0) == is_clockwise) return;
  for (uint32_t i = 0; i < count / 2; i++) {
    Vec3 swapped = points[i];
    points[i] = points[count - 1 - i];
    points[count - 1 - i] = swapped;
  }
}

// Whether a straight slit from the polygon's corner to the point starts into the polygon, and crosses no edge.
static bool can_reach(const Vec3 *points, uint32_t count, uint32_t corner, Vec3 point) {
  Vec3 before = points[(corner + count - 1) % count], own = points[corner], after = points[(corner + 1) % count];
  bool is_left[2] = {turn(before, own, point) >= 0, turn(own, after, point) >= 0};
  if (turn(before, own, after) > 0 ? !(is_left[0] && is_left[1]) : !(is_left[0] || is_left[1])) return false;
  for (uint32_t i = 0; i < count; i++) {
    Vec3 a = points[i], b = points[(i + 1) % count];
    if (turn(own, point, a) * turn(own, point, b) < 0 && turn(a, b, own) * turn(a, b, point) < 0) return false;
  }
  return true;
}

void polygon_join_hole(Vec3 *points, uint32_t count, const Vec3 *hole, uint32_t hole_count) {
  uint32_t start = 0, corner = 0;
  for (uint32_t i = 1; i < hole_count; i++) {
    if (hole[i].x > hole[start].x) start = i;
  }
  double nearest = INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    double distance = plan_distance(points[i], hole[start]);
    if (points[i].x < hole[start].x || distance >= nearest || !can_reach(points, count, i, hole[start])) continue;
    nearest = distance;
    corner = i;
  }
  // The path goes from that corner once round the hole, and back to the corner.
  memmove(points + corner + hole_count + 2, points + corner, (count - corner) * sizeof *points);
  for (uint32_t i = 0; i <= hole_count; i++) points[corner + 1 + i] = hole[(start + i) % hole_count];
}

static bool is_ear(const Vec3 *points, const uint32_t *ring, uint32_t count, uint32_t tip) {
  Vec3 a = points[ring[(tip + count - 1) % count]], b = points[ring[tip]], c = points[ring[(tip + 1) % count]];
  if (turn(a, b, c) < 0) return false;
  for (uint32_t i = 2; i + 1 < count; i++) {
    Vec3 other = points[ring[(tip + i) % count]];
    if (turn(a, b, other) > 0 && turn(b, c, other) > 0 && turn(c, a, other) >= 0) return false;
  }
  return true;
}

void polygon_triangulate(const Vec3 *points, uint32_t count, uint32_t *ring, uint32_t *triangles) {
  for (uint32_t i = 0; i < count; i++) ring[i] = i;
  // The budget keeps a tangled polygon from taking cubic time.
  uint32_t tip = 0, misses = 0, budget = 32 * count;
  while (count >= 3) {
    tip %= count;
    if (misses < count && budget > 0 && !is_ear(points, ring, count, tip)) {
      tip++;
      misses++;
      budget--;
      continue;
    }
    *triangles++ = ring[(tip + count - 1) % count];
    *triangles++ = ring[tip];
    *triangles++ = ring[(tip + 1) % count];
    memmove(ring + tip, ring + tip + 1, (--count - tip) * sizeof *ring);
    misses = 0;
  }
}

bool polygon_span(const Vec3 *points, uint32_t count, Vec3 origin, Vec3 direction, double *from, double *to) {
  Vec3 ahead = add(origin, direction);
  *from = INFINITY;
  *to = -INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    Vec3 a = points[i], b = points[(i + 1) % count];
    double side_a = turn(origin, ahead, a), side_b = turn(origin, ahead, b);
    if ((side_a > 0) == (side_b > 0)) continue;
    double distance = dot(subtract(between(a, b, side_a / (side_a - side_b)), origin), direction);
    *from = lesser(distance, *from);
    *to = greater(distance, *to);
  }
  return *from < *to;
}

bool polygon_clip_segment(const Vec3 *points, uint32_t count, Vec3 a, Vec3 b, double *from, double *to) {
  double area = polygon_area(points, count);
  *from = 0;
  *to = 1;
  for (uint32_t i = 0; i < count; i++) {
    Vec3 start = points[i], end = points[(i + 1) % count];
    double inside_a = copysign(1, area) * turn(start, end, a), inside_b = copysign(1, area) * turn(start, end, b);
    if (inside_a < 0 && inside_b < 0) return false;
    if (inside_a < 0) *from = greater(inside_a / (inside_a - inside_b), *from);
    if (inside_b < 0) *to = lesser(inside_a / (inside_a - inside_b), *to);
  }
  return area != 0 && *from <= *to;
}
