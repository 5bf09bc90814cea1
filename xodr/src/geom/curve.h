// The five kinds of reference line, evaluated by true arc length.
#pragma once

#include "geom/cubic.h"
#include "geom/vector.h"

typedef enum { CURVE_LINE, CURVE_ARC, CURVE_SPIRAL, CURVE_POLY3, CURVE_PARAM_POLY3 } CurveKind;

// A point from which a short series or integral reaches its neighbourhood.
typedef union {
  struct {
    double distance, parameter;
  } poly;
  struct {
    Vec2 position, direction;
  } spiral;
} Knot;

typedef ARRAY(Knot) Knots;

typedef struct {
  double s, length;
  Vec2 start, direction;
  CurveKind kind;
  uint32_t line;
  Range knots;
  union {
    struct {
      double curvature, curvature_rate;
    };
    struct {
      Cubic u, v;
      double parameter_end;
      double stretch; // true length over declared length
    };
  };
} Curve;

typedef struct {
  Vec2 position, direction;
  double curvature;
} Pose;

// Computes the knots. False if the curve winds or stretches too far to be a road.
bool curve_prepare(xodr_error *error, Curve *curve, Knots *knots);
// Past either end the curve goes straight on.
Pose curve_pose(const Curve *curve, const Knots *knots, double s);
// For arcs and spirals, which can wind; 0 for the others.
double curve_max_curvature(const Curve *curve);
