// Converts between positions and places in a Frenet frame.
#include <xodr/guidance.h>

#include "geom/vector.h"

// A later place must be nearer than an earlier one by this many metres to be preferred.
#define CLEARLY_NEARER 0.05
#define SETTLED 1e-7
enum { MAX_ITERATIONS = 16 };

// The line at one distance, with its first and second derivatives by that distance.
typedef struct {
  Vec3 point, ahead, bend;
} Spot;

static Spot spot_at(const xodr_frenet *frame, double distance) {
  double place = clamp(distance / frame->spacing, 0, frame->point_count - 3);
  uint32_t index = (uint32_t)lesser(place, frame->point_count - 4);
  const Vec3 *p = frame->points + index;
  double t = place - index, excess = distance - place * frame->spacing;
  Vec3 back = subtract(p[0], p[1]), on = subtract(p[2], p[1]), bend = add(back, on);
  Vec3 ahead = scaled(subtract(on, back), 0.5), twist = moved(subtract(subtract(p[3], p[1]), back), on, -3);
  Spot spot = {moved(moved(moved(p[1], bend, 1.0 / 6 + t * t / 2), ahead, t), twist, t * t * t / 6),
               scaled(moved(moved(ahead, bend, t), twist, t * t / 2), 1 / frame->spacing),
               scaled(moved(bend, twist, t), 1 / (frame->spacing * frame->spacing))};
  if (fabs(excess) > SETTLED) spot = (Spot){moved(spot.point, unit(spot.ahead), excess), unit(spot.ahead)};
  return spot;
}

void xodr_frenet_at(const xodr_frenet *frame, double distance, double lateral, xodr_frenet_point *out) {
  Spot spot = spot_at(frame, distance);
  double speed = greater(norm2(spot.ahead.x, spot.ahead.y), SETTLED);
  *out = (xodr_frenet_point){moved(spot.point, (Vec3){-spot.ahead.y, spot.ahead.x, 0}, lateral / speed),
                             wrap_angle(atan2(spot.ahead.y, spot.ahead.x)),
                             (spot.ahead.x * spot.bend.y - spot.ahead.y * spot.bend.x) / (speed * speed * speed),
                             spot.ahead.z / speed};
}

static double gap_between(Vec3 point, Vec3 on_line) {
  return norm2(plan_distance(point, on_line), or_else(point.z - on_line.z, 0));
}

// Finds the foot of the point in plan by Newton's method, and returns its place. `gap` becomes how far away that is.
static xodr_frenet_place foot_near(const xodr_frenet *frame, Vec3 point, double distance, double *gap) {
  double lateral = 0, step = 0, end = (frame->point_count - 3) * frame->spacing;
  for (int i = 0; i < MAX_ITERATIONS && (!i || fabs(step) > SETTLED); i++) {
    distance += step;
    Spot spot = spot_at(frame, distance);
    Vec3 away = {point.x - spot.point.x, point.y - spot.point.y, 0};
    double speed = greater(norm2(spot.ahead.x, spot.ahead.y), SETTLED);
    lateral = (spot.ahead.x * away.y - spot.ahead.y * away.x) / speed;
    // Near the centre of a bend the method would overshoot.
    step = dot(away, spot.ahead) / greater(speed * speed - dot(away, spot.bend), speed * speed / 4);
  }
  *gap = gap_between(point, spot_at(frame, clamp(distance, 0, end)).point);
  return (xodr_frenet_place){distance, lateral};
}

void xodr_frenet_project(const xodr_frenet *frame, xodr_point point, xodr_frenet_place *out) {
  const Vec3 *p = frame->points + 1;
  uint32_t last = frame->point_count - 3;
  double least = INFINITY;
  *out = (xodr_frenet_place){NAN, NAN};
  for (uint32_t i = 0; i <= last; i++) {
    double gap = gap_between(point, p[i]), spare = (gap - least) / frame->spacing - 2;
    // No point can be nearer until the line has had the room to come that close.
    if (spare > 0) i += (uint32_t)lesser(0.9 * spare, last);
    if (spare > 0 || (i && gap_between(point, p[i - 1]) <= gap) || (i < last && gap_between(point, p[i + 1]) < gap))
      continue;
    xodr_frenet_place place = foot_near(frame, point, i * frame->spacing, &gap);
    if (!(gap < least - CLEARLY_NEARER)) continue;
    least = gap;
    *out = place;
  }
}
