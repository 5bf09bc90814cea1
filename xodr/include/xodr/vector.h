// Vectors in two and three dimensions, and of whole numbers. These also compile as C++.
#ifndef XODR_VECTOR_H
#define XODR_VECTOR_H

#include <math.h>

#include "xodr.h"

// ---- In space. A vector is an xodr_point.

static inline xodr_point xodr_add(xodr_point a, xodr_point b) {
  const xodr_point result = {a.x + b.x, a.y + b.y, a.z + b.z};
  return result;
}
static inline xodr_point xodr_subtract(xodr_point a, xodr_point b) {
  const xodr_point result = {a.x - b.x, a.y - b.y, a.z - b.z};
  return result;
}
static inline xodr_point xodr_scale(xodr_point v, double factor) {
  const xodr_point result = {v.x * factor, v.y * factor, v.z * factor};
  return result;
}
static inline double xodr_dot(xodr_point a, xodr_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline xodr_point xodr_cross(xodr_point a, xodr_point b) {
  const xodr_point result = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  return result;
}
static inline double xodr_length(xodr_point v) { return sqrt(xodr_dot(v, v)); }
static inline double xodr_distance(xodr_point a, xodr_point b) { return xodr_length(xodr_subtract(a, b)); }
// A vector without length stays as it is.
static inline xodr_point xodr_unit(xodr_point v) { return xodr_length(v) > 0 ? xodr_scale(v, 1 / xodr_length(v)) : v; }
// From 0 to pi.
static inline double xodr_angle(xodr_point a, xodr_point b) {
  return atan2(xodr_length(xodr_cross(a, b)), xodr_dot(a, b));
}

// ---- In plan

typedef struct {
  double x, y;
} xodr_vec2;

static inline xodr_vec2 xodr_vec2_add(xodr_vec2 a, xodr_vec2 b) {
  const xodr_vec2 result = {a.x + b.x, a.y + b.y};
  return result;
}
static inline xodr_vec2 xodr_vec2_subtract(xodr_vec2 a, xodr_vec2 b) {
  const xodr_vec2 result = {a.x - b.x, a.y - b.y};
  return result;
}
static inline xodr_vec2 xodr_vec2_scale(xodr_vec2 v, double factor) {
  const xodr_vec2 result = {v.x * factor, v.y * factor};
  return result;
}
static inline double xodr_vec2_dot(xodr_vec2 a, xodr_vec2 b) { return a.x * b.x + a.y * b.y; }
// Positive if `b` points to the left of `a`.
static inline double xodr_vec2_cross(xodr_vec2 a, xodr_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline double xodr_vec2_length(xodr_vec2 v) { return sqrt(xodr_vec2_dot(v, v)); }
static inline xodr_vec2 xodr_vec2_unit(xodr_vec2 v) {
  return xodr_vec2_length(v) > 0 ? xodr_vec2_scale(v, 1 / xodr_vec2_length(v)) : v;
}

// ---- Of whole numbers, such as the cells of a grid. The caller keeps results within 32 bits, and products within 64.

typedef struct {
  int32_t x, y, z;
} xodr_ivec3;

static inline xodr_ivec3 xodr_ivec3_add(xodr_ivec3 a, xodr_ivec3 b) {
  const xodr_ivec3 result = {a.x + b.x, a.y + b.y, a.z + b.z};
  return result;
}
static inline xodr_ivec3 xodr_ivec3_subtract(xodr_ivec3 a, xodr_ivec3 b) {
  const xodr_ivec3 result = {a.x - b.x, a.y - b.y, a.z - b.z};
  return result;
}
static inline xodr_ivec3 xodr_ivec3_scale(xodr_ivec3 v, int32_t factor) {
  const xodr_ivec3 result = {v.x * factor, v.y * factor, v.z * factor};
  return result;
}
static inline int64_t xodr_ivec3_dot(xodr_ivec3 a, xodr_ivec3 b) {
  return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}
static inline xodr_point xodr_ivec3_point(xodr_ivec3 v) {
  const xodr_point result = {(double)v.x, (double)v.y, (double)v.z};
  return result;
}
static inline double xodr_ivec3_length(xodr_ivec3 v) { return xodr_length(xodr_ivec3_point(v)); }

#endif
