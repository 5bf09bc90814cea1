#include "model/lateral_profile.h"

// Each kind of profile is a polynomial in t, which can run away over a wide road.
#define MAX_PROFILE_HEIGHT 100.0

static double shape_height(const Map *map, const Shape *shape, double t) {
  Cubic piece = held_profile_piece(&map->shape_pieces, shape->shape_pieces, t);
  return cubic_value(&piece, t);
}

static double blended_shape_height(const Map *map, const Road *road, double s, double t) {
  uint32_t index = FIND_RECORD(map->shapes, road->shapes, s);
  if (index == NONE) return 0;
  const Shape *shape = &map->shapes.items[index];
  double height = shape_height(map, shape, t);
  if (index + 1 == range_end(road->shapes)) return height;
  return mix(height, shape_height(map, shape + 1, t), (s - shape->s) / (shape[1].s - shape->s));
}

static double strip_height(const Map *map, const Strip *strip, double s, double dt) {
  double height = 0;
  for (int power = 3; power >= 0; power--)
    height = height * dt + profile_value(&map->coefficients, strip->terms[power], s);
  return height;
}

static double strips_height(const Map *map, const StripSurface *surface, double s, double t) {
  double dt = t - profile_value(&map->coefficients, surface->t_offset, s);
  Side side = dt >= 0 ? LEFT : RIGHT;
  // A lone inner strip covers both sides.
  if (!surface->strips[side][0].exists && !surface->strips[side][1].exists) {
    return strip_height(map, &surface->strips[side == LEFT ? RIGHT : LEFT][0], s, dt);
  }
  const Strip *inner = &surface->strips[side][0], *outer = &surface->strips[side][1];
  double edge = copysign(profile_value(&map->coefficients, inner->width, s), dt);
  if (!outer->exists || fabs(dt) <= fabs(edge)) return strip_height(map, inner, s, dt);
  return strip_height(map, outer, s, dt - edge) + (outer->is_relative ? strip_height(map, inner, s, edge) : 0);
}

double lateral_profile_height(const Map *map, const Road *road, double s, double t) {
  Side side = t >= 0 ? LEFT : RIGHT;
  double height = blended_shape_height(map, road, s, t);
  if (road->crossfalls[side].count)
    height -= fabs(t) * tan(profile_value(&map->crossfalls[side], road->crossfalls[side], s));
  if (road->strip_surface != NONE) height += strips_height(map, &map->strip_surfaces.items[road->strip_surface], s, t);
  return clamp(height, -MAX_PROFILE_HEIGHT, MAX_PROFILE_HEIGHT);
}
