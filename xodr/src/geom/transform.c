// The public rotations, transforms and boxes, and their forms in CARLA and Unreal.
#include <xodr/geometry.h>

#include "geom/vector.h"

#define DEGREES (180 / PI)
#define ON_FACE 1e-9 // metres, for rounding in the rotation

// Where a rotation takes the three axes.
typedef struct {
  Vec3 x, y, z;
} Axes;

static Axes axes_of(xodr_rotation rotation) {
  Vec2 heading = direction_of(rotation.heading), pitch = direction_of(rotation.pitch),
       roll = direction_of(rotation.roll);
  Vec3 forward = {heading.x * pitch.x, heading.y * pitch.x, -pitch.y}, level_left = {-heading.y, heading.x, 0};
  Vec3 left = moved(scaled(level_left, roll.x), cross(forward, level_left), roll.y);
  return (Axes){forward, left, cross(forward, left)};
}

// Pointing straight up or down, the heading is whatever rounding leaves, and the roll makes up for it.
static xodr_rotation rotation_of(Vec3 forward, Vec3 left) {
  xodr_rotation rotation = {atan2(forward.y, forward.x), atan2(-forward.z, norm2(forward.x, forward.y)), 0};
  Axes level = axes_of(rotation);
  rotation.roll = atan2(dot(left, level.z), dot(left, level.y));
  return rotation;
}

xodr_point xodr_forward(xodr_rotation rotation) { return axes_of(rotation).x; }
xodr_point xodr_right(xodr_rotation rotation) { return scaled(axes_of(rotation).y, -1); }
xodr_point xodr_up(xodr_rotation rotation) { return axes_of(rotation).z; }

xodr_point xodr_rotate(xodr_rotation rotation, xodr_point vector) {
  Axes axes = axes_of(rotation);
  return moved(moved(scaled(axes.x, vector.x), axes.y, vector.y), axes.z, vector.z);
}

xodr_point xodr_unrotate(xodr_rotation rotation, xodr_point vector) {
  Axes axes = axes_of(rotation);
  return (Vec3){dot(vector, axes.x), dot(vector, axes.y), dot(vector, axes.z)};
}

xodr_rotation xodr_rotation_inverse(xodr_rotation rotation) {
  return rotation_of(xodr_unrotate(rotation, (Vec3){1, 0, 0}), xodr_unrotate(rotation, (Vec3){0, 1, 0}));
}

xodr_point xodr_transform_point(xodr_transform transform, xodr_point point) {
  return add(transform.position, xodr_rotate(transform.rotation, point));
}

xodr_point xodr_untransform_point(xodr_transform transform, xodr_point point) {
  return xodr_unrotate(transform.rotation, subtract(point, transform.position));
}

xodr_transform xodr_transform_inverse(xodr_transform transform) {
  return (xodr_transform){xodr_untransform_point(transform, (Vec3){0}), xodr_rotation_inverse(transform.rotation)};
}

xodr_transform xodr_transform_compose(xodr_transform parent, xodr_transform child) {
  Axes own = axes_of(child.rotation);
  return (xodr_transform){xodr_transform_point(parent, child.position),
                          rotation_of(xodr_rotate(parent.rotation, own.x), xodr_rotate(parent.rotation, own.y))};
}

xodr_matrix xodr_transform_matrix(xodr_transform transform) {
  Axes axes = axes_of(transform.rotation);
  return (xodr_matrix){{{axes.x.x, axes.y.x, axes.z.x, transform.position.x},
                        {axes.x.y, axes.y.y, axes.z.y, transform.position.y},
                        {axes.x.z, axes.y.z, axes.z.z, transform.position.z},
                        {0, 0, 0, 1}}};
}

bool xodr_box_contains(xodr_box box, xodr_point point) {
  Vec3 local = xodr_untransform_point(box.pose, point);
  return fabs(local.x) <= box.extent.x + ON_FACE && fabs(local.y) <= box.extent.y + ON_FACE &&
         fabs(local.z) <= box.extent.z + ON_FACE;
}

void xodr_box_corners(xodr_box box, xodr_point corners[8]) {
  Vec3 half = box.extent;
  for (int i = 0; i < 8; i++)
    corners[i] = xodr_transform_point(
        box.pose, (Vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
}

static double units_per_metre(xodr_frame frame) { return frame == XODR_UNREAL ? 100 : 1; }

// Here and below, subtracting from zero gives no negative zero.
xodr_point xodr_point_to_engine(xodr_point point, xodr_frame frame) {
  return scaled((Vec3){point.x, 0 - point.y, point.z}, units_per_metre(frame));
}

xodr_point xodr_point_from_engine(xodr_point location, xodr_frame frame) {
  double units = units_per_metre(frame);
  return (Vec3){location.x / units, 0 - location.y / units, location.z / units};
}

xodr_engine_transform xodr_transform_to_engine(xodr_transform transform, xodr_frame frame) {
  xodr_rotation turn = transform.rotation;
  return (xodr_engine_transform){xodr_point_to_engine(transform.position, frame), 0 - turn.pitch * DEGREES,
                                 0 - turn.heading * DEGREES, turn.roll * DEGREES};
}

xodr_transform xodr_transform_from_engine(xodr_engine_transform transform, xodr_frame frame) {
  return (xodr_transform){
      xodr_point_from_engine(transform.location, frame),
      {wrap_angle(0 - transform.yaw / DEGREES), 0 - transform.pitch / DEGREES, transform.roll / DEGREES}};
}

xodr_engine_box xodr_box_to_engine(xodr_box box, xodr_frame frame) {
  return (xodr_engine_box){xodr_transform_to_engine(box.pose, frame), scaled(box.extent, units_per_metre(frame))};
}

xodr_box xodr_box_from_engine(xodr_engine_box box, xodr_frame frame) {
  return (xodr_box){xodr_transform_from_engine(box.pose, frame), scaled(box.extent, 1 / units_per_metre(frame))};
}
