#include "load/plan_lines.h"

#include "model/surface.h"

// The points lie about this many metres apart, unless that would take more steps than these.
#define STEP 30.0
enum { MAX_STEPS = 100 };

void add_plan_line(xodr_error *error, const Map *map, const Road *road, xodr_points *points) {
  uint32_t steps = (uint32_t)clamp(ceil(road->length / STEP), 1, MAX_STEPS);
  if (!RESERVE(error, *points, steps + 2)) return;
  for (uint32_t i = 0; i <= steps; i++) {
    Frame frame;
    flat_frame_at(map, road, road->length * i / steps, &frame);
    points->items[points->count++] = frame.origin;
  }
  points->items[points->count++] = (Vec3){NAN, NAN, NAN};
}
