// The geometry that the ego's sensors share.
#pragma once

#include "traffic/footprint.h"

#define SIGHT_GRADE 0.05 // What lies up to this slope above or below the ego may still be on its level.

// Both give x ahead of the viewer, and y to its left.
static inline Vec2 vector_seen_from(const Footprint *viewer, Vec2 vector) {
  return rotate2(vector, (Vec2){viewer->direction.x, -viewer->direction.y});
}
static inline Vec2 point_seen_from(const Footprint *viewer, Vec3 point) {
  return vector_seen_from(viewer, (Vec2){point.x - viewer->centre.x, point.y - viewer->centre.y});
}

// Returns the distance along a ray to the box, or infinity. `facing` becomes the cosine between the ray and the face
// that it meets.
static inline double ray_to_footprint(Vec3 from, Vec2 ray, const Footprint *box, double *facing) {
  // Most boxes lie well beside the ray.
  if (fabs((box->centre.x - from.x) * ray.y - (box->centre.y - from.y) * ray.x) > box->half_length + box->half_width)
    return INFINITY;
  Vec2 start = point_seen_from(box, from), local = vector_seen_from(box, ray);
  double near_x = (-copysign(box->half_length, local.x) - start.x) / local.x,
         far_x = (copysign(box->half_length, local.x) - start.x) / local.x;
  double near_y = (-copysign(box->half_width, local.y) - start.y) / local.y,
         far_y = (copysign(box->half_width, local.y) - start.y) / local.y;
  double near = greater(near_x, near_y);
  *facing = fabs(near_x > near_y ? local.x : local.y);
  return near >= 0 && near <= lesser(far_x, far_y) ? near : INFINITY;
}
