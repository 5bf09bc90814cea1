// Simple polygons, seen in plan.
#pragma once

#include "geom/vector.h"

// Positive when anticlockwise.
double polygon_area(const Vec3 *points, uint32_t count);
bool polygon_contains(const Vec3 *points, uint32_t count, Vec3 point);
// Whether an edge crosses the ray from the point along +x. A point is inside a polygon if an odd number of edges do.
static inline bool edge_crosses_ray(Vec3 a, Vec3 b, Vec3 point) {
  return (a.y > point.y) != (b.y > point.y) && point.x < mix(a.x, b.x, (point.y - a.y) / (b.y - a.y));
}
// Reverses the polygon unless it already winds that way.
void polygon_wind(Vec3 *points, uint32_t count, bool is_clockwise);
// Joins a clockwise hole to an anticlockwise polygon by a slit, so that the two can be cut into triangles as one.
// `points` needs room for `hole_count` + 2 more. Join holes in falling order of their greatest x, or a slit may cross
// one.
void polygon_join_hole(Vec3 *points, uint32_t count, const Vec3 *hole, uint32_t hole_count);
// Cuts an anticlockwise polygon into count - 2 triangles by ear clipping. One that crosses itself gets a best effort.
// `triangles` holds 3 * (count - 2) indices, and `ring` is scratch space for `count`.
void polygon_triangulate(const Vec3 *points, uint32_t count, uint32_t *ring, uint32_t *triangles);
// The first and last point at which a line meets the polygon, as distances from `origin` along `direction`.
bool polygon_span(const Vec3 *points, uint32_t count, Vec3 origin, Vec3 direction, double *from, double *to);
// The shares of the way from `a` to `b` that lie in a convex polygon of either winding. False if none do.
bool polygon_clip_segment(const Vec3 *points, uint32_t count, Vec3 a, Vec3 b, double *from, double *to);
