#include "model/placement.h"

// Turns `a` towards `b`.
static void turn(Vec3 *a, Vec3 *b, double angle) {
  if (angle == 0) return;
  double cosine = cos(angle), sine = sin(angle);
  Vec3 turned = moved(scaled(*a, cosine), *b, sine);
  *b = moved(scaled(*b, cosine), *a, -sine);
  *a = turned;
}

Placement placement_turned(Placement at, double heading, double pitch, double roll) {
  turn(&at.x, &at.y, heading);
  turn(&at.z, &at.x, pitch);
  turn(&at.y, &at.z, roll);
  return at;
}

Placement placement_on_road(const Map *map, const Road *road, double s, double t, double z_offset) {
  Frame frame;
  frame_at(map, road, clamp(s, 0, road->length), &frame);
  Vec3 ahead = {frame.direction.x, frame.direction.y, 0};
  Vec3 origin = moved(moved(frame.origin, frame.lateral, t), ahead, s - frame.s);
  origin.z = frame.origin.z + z_offset;
  return (Placement){origin, ahead, frame_left(&frame), {0, 0, 1}};
}

Placement object_placement(const Map *map, const Object *object, double s, double t, double z_offset) {
  const Road *road = &map->roads.items[object->road];
  Placement at = placement_on_road(map, road, s, t, z_offset);
  if (!object->follows_surface) return placement_turned(at, object->heading, object->pitch, object->roll);
  Frame frame;
  frame_at(map, road, clamp(s, 0, road->length), &frame);
  at.origin.z = frame_point(map, &frame, t).z + z_offset;
  return placement_turned((Placement){at.origin, cross(frame.lateral, frame.normal), frame.lateral, frame.normal},
                          object->heading, 0, 0);
}

Placement signal_placement(const Map *map, const Signal *signal) {
  const Mount *mount = &signal->mount;
  if (mount->kind == MOUNT_INERTIAL) {
    return placement_turned((Placement){mount->position, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, mount->heading, mount->pitch,
                            mount->roll);
  }
  uint32_t road = mount->kind == MOUNT_ROAD ? map_find(map, ID_ROAD, mount->road_id) : NONE;
  Placement at = road == NONE
                     ? placement_on_road(map, &map->roads.items[signal->road], signal->s, signal->t, mount->z_offset)
                     : placement_on_road(map, &map->roads.items[road], mount->s, mount->t, mount->z_offset);
  return placement_turned(at, mount->heading + (signal->orientation < 0 ? 0 : PI), mount->pitch, mount->roll);
}
