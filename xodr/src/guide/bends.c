#include "guide/bends.h"

// A bend is sharp if the limit would pull sideways by more than this many m/s², and if it turns by this many radians.
// A lane change turns by less.
#define COMFORTABLE_PULL 3.0
#define LEAST_TURN 0.6
// A bend lasts while its radius is below this many metres, or below twice that which is sharp.
#define STRAIGHT_RADIUS 150.0
// These speeds in m/s stand in for a limit that is unknown, and for none.
#define USUAL_SPEED (50 / 3.6)
#define OPEN_ROAD_SPEED (130 / 3.6)
// In a junction of up to this many metres a driver expects to turn, and is not warned.
#define SMALL_JUNCTION 60.0

typedef struct {
  double from, turn;
  double apex, peak; // The distance and the size of its greatest curvature.
  bool is_sharp;
} Bend;

static void close_bend(Guide *guide, uint32_t count, const Bend *bend, double to) {
  if (!bend->is_sharp || fabs(bend->turn) < LEAST_TURN) return;
  for (const xodr_event *event = guide->events.items; event < guide->events.items + count; event++) {
    if (event->type == XODR_EVENT_JUNCTION && event->length <= SMALL_JUNCTION && bend->apex >= event->distance &&
        bend->apex <= event->distance + event->length)
      return;
  }
  PUSH(&guide->error, guide->events,
       (xodr_event){bend->from, to - bend->from, 1 / bend->peak, XODR_EVENT_BEND,
                    .turn = bend->turn > 0 ? XODR_ARROW_LEFT : XODR_ARROW_RIGHT});
}

void add_bends(Guide *guide, const xodr_frenet *frame) {
  uint32_t count = guide->events.count, next = 0;
  double step = frame->spacing, sharp = COMFORTABLE_PULL / (USUAL_SPEED * USUAL_SPEED);
  double scale = 1 / (step * step * step);
  Bend bend = {0};
  for (uint32_t i = 1; i + 1 < frame->point_count; i++) {
    double distance = (i - 1) * step;
    for (; next < count && guide->events.items[next].distance <= distance; next++) {
      double limit = guide->events.items[next].value, speed = lesser(limit, OPEN_ROAD_SPEED);
      if (guide->events.items[next].type == XODR_EVENT_SPEED_LIMIT && limit > 0)
        sharp = COMFORTABLE_PULL / (speed * speed);
    }
    const Vec3 *p = frame->points + i;
    double curvature = scale * ((p->x - p[-1].x) * (p[1].y - p->y) - (p->y - p[-1].y) * (p[1].x - p->x));
    bool is_bent = fabs(curvature) > lesser(sharp / 2, 1 / STRAIGHT_RADIUS);
    if (bend.turn != 0 && (!is_bent || curvature * bend.turn < 0)) {
      close_bend(guide, count, &bend, distance);
      bend = (Bend){0};
    }
    if (!is_bent) continue;
    if (bend.turn == 0) bend.from = distance;
    if (fabs(curvature) > bend.peak) bend.apex = distance;
    bend.peak = greater(fabs(curvature), bend.peak);
    bend.turn += curvature * step;
    bend.is_sharp = bend.is_sharp || fabs(curvature) > sharp;
  }
  close_bend(guide, count, &bend, guide->length);
}
