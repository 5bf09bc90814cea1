#include "traffic/walkers.h"

#define CROSSING_HALF_WIDTH 0.9 // metres
#define TURN_RATE 5.0 // A walker turns by at most this many radians a second.
#define MIN_WALKING_SPEED 0.25 // A walker who is slower than this many m/s keeps their heading.

Footprint walker_way_across(const Walker *walker) {
  Vec3 far = {walker->far_kerb.x, walker->far_kerb.y, walker->position.z}, way = subtract(far, walker->position);
  Vec2 direction = norm(way) > 0.01 ? xodr_vec2_unit((Vec2){way.x, way.y}) : (Vec2){1, 0};
  return (Footprint){between(walker->position, far, 0.5), direction, norm(way) / 2 + WALKER_RADIUS,
                     CROSSING_HALF_WIDTH};
}

Footprint walker_claim(const Walker *walker) {
  return walker->state == XODR_PEDESTRIAN_CROSSING ? walker_way_across(walker) : walker_body(walker);
}

void walkers_move(Walkers *walkers, double seconds) {
  for (uint32_t i = 0; i < walkers->count; i++) {
    Walker *walker = &walkers->items[i];
    walker->position = moved(walker->position, walker->velocity, seconds);
    Vec2 facing = {walker->velocity.x, walker->velocity.y};
    if (walker->state == XODR_PEDESTRIAN_WAITING)
      facing = (Vec2){walker->far_kerb.x - walker->position.x, walker->far_kerb.y - walker->position.y};
    if (xodr_vec2_length(facing) < MIN_WALKING_SPEED) continue;
    double turn = wrap_angle(atan2(facing.y, facing.x) - walker->heading);
    walker->heading = wrap_angle(walker->heading + clamp(turn, -TURN_RATE * seconds, TURN_RATE * seconds));
  }
}
