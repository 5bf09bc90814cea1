// Simple polygons, seen in plan.
#pragma once

#include "geom/vector.h"

// Positive when anticlockwise.
double polygon_area(const Vec3 *points, uint32_t count);
// Cuts an anticlockwise polygon into count - 2 triangles by ear clipping. One that crosses itself gets a best effort.
// `triangles` holds 3 * (count - 2) indices, and `ring` is scratch space for `count`.
void polygon_triangulate(const Vec3 *points, uint32_t count, uint32_t *ring, uint32_t *triangles);
// The first and last point at which a line meets the polygon, as distances from `origin` along `direction`.
bool polygon_span(const Vec3 *points, uint32_t count, Vec3 origin, Vec3 direction, double *from, double *to);
// The shares of the way from `a` to `b` that lie in a convex polygon of either winding. False if none do.
bool polygon_clip_segment(const Vec3 *points, uint32_t count, Vec3 a, Vec3 b, double *from, double *to);
