// Vectors, rotations, transforms, boxes, cubics and distances, and the frames of CARLA and Unreal.
// It includes the mesh builder and the R-tree. None of this needs a map.
//
// Units are metres and radians. The frame is right-handed: a body has x forward, y to its left and z up.
#ifndef XODR_GEOMETRY_H
#define XODR_GEOMETRY_H

#include "builder.h"
#include "rtree.h"
#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Rotations and transforms

// Rolls about x, then pitches about y, then turns about z, each by the right-hand rule, as OpenDRIVE's objects do.
// So a positive pitch lowers the nose, and a positive roll lowers the right side.
typedef struct {
  double heading, pitch, roll;
} xodr_rotation;

// Rotates, and then moves.
typedef struct {
  xodr_point position;
  xodr_rotation rotation;
} xodr_transform;

// For column vectors: the translation is the last column.
typedef struct {
  double rows[4][4];
} xodr_matrix;

XODR_API xodr_point xodr_forward(xodr_rotation rotation);
XODR_API xodr_point xodr_right(xodr_rotation rotation);
XODR_API xodr_point xodr_up(xodr_rotation rotation);
XODR_API xodr_point xodr_rotate(xodr_rotation rotation, xodr_point vector);
XODR_API xodr_point xodr_unrotate(xodr_rotation rotation, xodr_point vector);
// The angles that this and the transforms below give have a pitch within a quarter turn.
XODR_API xodr_rotation xodr_rotation_inverse(xodr_rotation rotation);

// From the body's frame to its parent's, and back.
XODR_API xodr_point xodr_transform_point(xodr_transform transform, xodr_point point);
XODR_API xodr_point xodr_untransform_point(xodr_transform transform, xodr_point point);
XODR_API xodr_transform xodr_transform_inverse(xodr_transform transform);
// Where `child` is in the world, if it is given in the frame of `parent`.
XODR_API xodr_transform xodr_transform_compose(xodr_transform parent, xodr_transform child);
XODR_API xodr_matrix xodr_transform_matrix(xodr_transform transform);

// ---- Oriented boxes

typedef struct {
  xodr_transform pose; // of its centre
  xodr_point extent; // half its size along each of its axes
} xodr_box;

// Its faces count as inside.
XODR_API bool xodr_box_contains(xodr_box box, xodr_point point);
// Bits 0, 1 and 2 of a corner's index are set where it lies towards the box's +x, +y and +z.
XODR_API void xodr_box_corners(xodr_box box, xodr_point corners[8]);

// ---- Cubics

// a + b x + c x^2 + d x^3
typedef struct {
  double a, b, c, d;
} xodr_cubic;

XODR_API double xodr_cubic_value(xodr_cubic cubic, double x);
XODR_API double xodr_cubic_slope(xodr_cubic cubic, double x);
// Moves the graph: the result has at x + by the value that `cubic` has at x.
XODR_API xodr_cubic xodr_cubic_shift(xodr_cubic cubic, double by);
XODR_API xodr_cubic xodr_cubic_sum(xodr_cubic first, xodr_cubic second);
XODR_API xodr_cubic xodr_cubic_scale(xodr_cubic cubic, double factor);

// ---- Distances

typedef struct {
  xodr_point point; // the nearest
  double along; // from the start to that point
  double distance;
} xodr_nearest;

// A positive curvature turns left, and none is a straight line.
typedef struct {
  xodr_point start;
  double heading, curvature, length;
} xodr_arc;

XODR_API xodr_nearest xodr_nearest_on_segment(xodr_point point, xodr_point start, xodr_point end);
// In plan. The nearest point has the z of the arc's start.
XODR_API xodr_nearest xodr_nearest_on_arc(xodr_point point, xodr_arc arc);

// ---- CARLA and Unreal: left-handed, with y flipped and angles in degrees. A positive pitch raises the nose.

typedef enum {
  XODR_CARLA, // in metres
  XODR_UNREAL // in centimetres
} xodr_frame;

typedef struct {
  xodr_point location;
  double pitch, yaw, roll;
} xodr_engine_transform;

typedef struct {
  xodr_engine_transform pose;
  xodr_point extent;
} xodr_engine_box;

XODR_API xodr_point xodr_point_to_engine(xodr_point point, xodr_frame frame);
XODR_API xodr_point xodr_point_from_engine(xodr_point location, xodr_frame frame);
XODR_API xodr_engine_transform xodr_transform_to_engine(xodr_transform transform, xodr_frame frame);
XODR_API xodr_transform xodr_transform_from_engine(xodr_engine_transform transform, xodr_frame frame);
XODR_API xodr_engine_box xodr_box_to_engine(xodr_box box, xodr_frame frame);
XODR_API xodr_box xodr_box_from_engine(xodr_engine_box box, xodr_frame frame);

#ifdef __cplusplus
}
#endif
#endif
