// Stands the viewer's actors on the road.
#include <xodr/unstable/viewer.h>

#include "model/surface.h"

#define STANCE_REACH 50.0 // An actor takes its height from a lane up to this many metres away.
#define MAX_HOVER 1.5 // What is more metres than this above or below the road does not lean with it.
#define MIN_UPRIGHT 0.2 // A surface whose normal has less z than this is too steep to lean with.

static void stand_on_road(const Map *map, xodr_stance *stance) {
  Vec3 *at = &stance->position;
  xodr_query query = {.x = at->x, .y = at->y, .z = at->z, .heading = NAN, .max_distance = STANCE_REACH};
  xodr_match match;
  double height = 0, heading = 0;
  stance->slope = (Vec2){0, 0};
  if (xodr_locate(map, &query, &match, 1)) {
    const Lane *lane = map_lane(map, match.key);
    CrossSection cross;
    cross_section_at(map, lane_section(map, lane), match.s, &cross);
    uint32_t slot = match.key - 1 - cross.section->lanes.first;
    double t = match.distance > 0 ? lane_middle(&cross, slot) : match.t;
    Vec3 up = lane_normal(map, &cross, slot, t);
    height = lane_surface(map, &cross, slot, t).z;
    if (isnan(stance->heading)) heading = lane_heading(map, &cross, slot, t) + (lane->direction < 0 ? PI : 0);
    if (match.distance == 0 && up.z > MIN_UPRIGHT && !(fabs(at->z - height) > MAX_HOVER))
      stance->slope = (Vec2){-up.x / up.z, -up.y / up.z};
  }
  if (isnan(at->z)) at->z = height;
  if (isnan(stance->heading)) stance->heading = wrap_angle(heading);
}

void xodr_stand_on_road(const xodr_map *map, xodr_stance *stances, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) stand_on_road(map, &stances[i]);
}
