// Where objects and signals stand in the world.
#pragma once

#include "model/surface.h"

// A right-handed frame: x ahead, y to the left, z up.
typedef struct {
  Vec3 origin, x, y, z;
} Placement;

static inline Vec3 placed(const Placement *at, double x, double y, double z) {
  return moved(moved(moved(at->origin, at->x, x), at->y, y), at->z, z);
}

// Turns by heading, then pitch (nose down), then roll.
Placement placement_turned(Placement at, double heading, double pitch, double roll);
// Upright and along the road, at the height of the reference line. Banking only shortens `t`.
Placement placement_on_road(const Map *map, const Road *road, double s, double t, double z_offset);
Placement object_placement(const Map *map, const Object *object, double s, double t, double z_offset);
// Its x is the direction that the sign faces, and its origin is the middle of the sign's bottom edge.
Placement signal_placement(const Map *map, const Signal *signal);

// The part of a repeat that lies on its road, in distances from the repeat's s.
typedef struct {
  double from, to;
  uint32_t count; // of copies, `distance` apart from `from`; 0 if it is continuous
  bool is_continuous;
} RepeatSpan;

RepeatSpan repeat_span(const Map *map, const Object *object, const Repeat *repeat);
// `own` is the object's value, which holds where the ramp gives none.
double ramp_at(Ramp ramp, double own, double share);
double repeat_t(const Object *object, const Repeat *repeat, double ds);
Placement repeat_placement(const Map *map, const Object *object, const Repeat *repeat, double ds);
