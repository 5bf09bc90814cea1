// Clips convex polygons against vertical planes.
#pragma once

#include "geom/vector.h"

enum { MAX_CLIPPED = 12 };

typedef struct {
  Vec3 points[MAX_CLIPPED];
  uint32_t count;
} Convex;

// Positive to the left of the line from `a` to `b`.
static inline double side_of(Vec3 a, Vec3 b, Vec3 point) {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// The part of a polygon, of up to four corners, that lies over an anticlockwise quad. Heights are carried along.
static inline Convex clipped_to_quad(Convex polygon, const Vec3 quad[4]) {
  for (int edge = 0; edge < 4 && polygon.count; edge++) {
    Convex kept = {.count = 0};
    for (uint32_t i = 0; i < polygon.count && kept.count + 2 <= MAX_CLIPPED; i++) {
      Vec3 from = polygon.points[i], to = polygon.points[(i + 1) % polygon.count];
      double before = side_of(quad[edge], quad[(edge + 1) % 4], from),
             after = side_of(quad[edge], quad[(edge + 1) % 4], to);
      if (before >= 0) kept.points[kept.count++] = from;
      if (before * after < 0) kept.points[kept.count++] = between(from, to, before / (before - after));
    }
    polygon = kept;
  }
  return polygon;
}
