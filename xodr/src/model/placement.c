#include "model/placement.h"

// A sign stands out from its board by this many metres, so that the two do not flicker.
#define BOARD_RELIEF 0.03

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

static Placement mount_placement(const Map *map, const Signal *signal) {
  const Mount *mount = &signal->mount;
  if (mount->kind == MOUNT_INERTIAL) {
    return placement_turned((Placement){mount->position, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            mount->heading + signal->turn, mount->pitch, mount->roll);
  }
  const Road *road = mount->kind == MOUNT_ROAD ? map_road(map, mount->road_id) : NULL;
  Placement at = road ? placement_on_road(map, road, mount->s, mount->t, mount->z_offset)
                      : placement_on_road(map, &map->roads.items[signal->road], signal->s, signal->t, mount->z_offset);
  return placement_turned(at, mount->heading + signal->turn + (signal->orientation < 0 ? 0 : PI), mount->pitch,
                          mount->roll);
}

Placement signal_placement(const Map *map, const Signal *signal) {
  if (signal->board == NONE || signal->mount.kind != MOUNT_HERE) return mount_placement(map, signal);
  Placement at = mount_placement(map, &map->signals.items[signal->board]);
  at.origin = placed(&at, BOARD_RELIEF, signal->mount.v, signal->mount.z);
  return at;
}

RepeatSpan repeat_span(const Map *map, const Object *object, const Repeat *repeat) {
  double from = greater(-repeat->s, 0), to = lesser(repeat->length, map->roads.items[object->road].length - repeat->s);
  if (repeat->distance == 0) return (RepeatSpan){from, to, fabs(to - from) <= S_TOLERANCE, to - from > S_TOLERANCE};
  from = ceil(from / repeat->distance) * repeat->distance;
  double count = floor((to + lesser(S_TOLERANCE, repeat->distance / 2) - from) / repeat->distance) + 1;
  return (RepeatSpan){from, to, (uint32_t)clamp(count, 0, lesser(map->limits.repeats, INT32_MAX)), false};
}

double ramp_at(Ramp ramp, double own, double share) {
  double start = or_else(ramp.start, own), end = or_else(ramp.end, own);
  return mix(or_else(start, end), or_else(end, start), share);
}

static double repeat_share(const Repeat *repeat, double ds) {
  return repeat->length > S_TOLERANCE ? ds / repeat->length : 0;
}

double repeat_t(const Object *object, const Repeat *repeat, double ds) {
  if (!repeat->has_t_terms) return ramp_at(repeat->t, object->t, repeat_share(repeat, ds));
  Cubic t = {0, ramp_at(repeat->t, object->t, 0), repeat->t_terms[0], repeat->t_terms[1], repeat->t_terms[2]};
  return clamp(cubic_value(&t, ds), -1e6, 1e6);
}

static Placement attached_placement(const Map *map, const Object *object, const Repeat *repeat, double ds) {
  double z_offset = ramp_at(repeat->z_offset, object->z_offset, repeat_share(repeat, ds));
  return object_placement(map, object, repeat->s + ds, repeat_t(object, repeat, ds), z_offset);
}

Placement repeat_placement(const Map *map, const Object *object, const Repeat *repeat, double ds) {
  if (!repeat->is_detached || repeat->length <= S_TOLERANCE) return attached_placement(map, object, repeat, ds);
  Vec3 from = attached_placement(map, object, repeat, 0).origin,
       to = attached_placement(map, object, repeat, repeat->length).origin;
  Placement upright = {between(from, to, repeat_share(repeat, ds)), {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return placement_turned(upright, atan2(to.y - from.y, to.x - from.x) + object->heading, 0, 0);
}
