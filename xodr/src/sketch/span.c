#include "sketch/span.h"

static Vec2 velocity_at(const Span *span, double p) {
  return (Vec2){span->u[0] + p * (2 * span->u[1] + p * 3 * span->u[2]),
                span->v[0] + p * (2 * span->v[1] + p * 3 * span->v[2])};
}

double curvature_at(const Span *span, double p) {
  Vec2 velocity = velocity_at(span, p),
       change = {2 * span->u[1] + 6 * p * span->u[2], 2 * span->v[1] + 6 * p * span->v[2]};
  double speed = xodr_vec2_length(velocity);
  return speed > 0 ? xodr_vec2_cross(velocity, change) / (speed * speed * speed) : INFINITY;
}

// Integrates by the three-point rule of Gauss and Legendre.
double length_between(const Span *span, double from, double to) {
  double middle = (from + to) / 2, reach = (to - from) / 2 * sqrt(0.6);
  return (to - from) / 18 *
         (5 * xodr_vec2_length(velocity_at(span, middle - reach)) + 8 * xodr_vec2_length(velocity_at(span, middle)) +
          5 * xodr_vec2_length(velocity_at(span, middle + reach)));
}

static Vec2 point_at(const Span *span, double p) {
  Vec2 local = {p * (span->u[0] + p * (span->u[1] + p * span->u[2])), p * p * (span->v[1] + p * span->v[2])};
  return xodr_vec2_add(span->start, rotate2(local, direction_of(span->heading)));
}

Cut cut_at(const Sketch *sketch, const Span *span, double p) {
  Vec2 ahead = xodr_vec2_unit(rotate2(velocity_at(span, p), direction_of(span->heading))), point = point_at(span, p);
  return (Cut){.s = span->s + span->length,
               .centre = {point.x, point.y, 0},
               .left = {-ahead.y, ahead.x, 0},
               .curvature = curvature_at(span, p),
               .right_edge = -sketch->width / 2,
               .left_edge = sketch->width / 2,
               .p = p,
               .road = span->road,
               .chain = sketch->chains.count,
               .span = sketch->spans.count,
               .junction = NONE};
}

Span span_from_terms(Vec2 start, const Vec2 terms[3]) {
  Span span = {.start = start, .heading = atan2(terms[0].y, terms[0].x)};
  for (int i = 0; i < 3; i++) {
    Vec2 local = rotate2(terms[i], direction_of(-span.heading));
    span.u[i] = local.x;
    span.v[i] = i ? local.y : 0;
  }
  return span;
}

Span part_of_span(const Span *span, double from, double to) {
  double share = to - from;
  Vec2 terms[] = {velocity_at(span, from),
                  {span->u[1] + 3 * from * span->u[2], span->v[1] + 3 * from * span->v[2]},
                  {span->u[2], span->v[2]}};
  double scale = 1;
  for (int i = 0; i < 3; i++) {
    scale *= share;
    terms[i] = rotate2(xodr_vec2_scale(terms[i], scale), direction_of(span->heading));
  }
  return span_from_terms(point_at(span, from), terms);
}
