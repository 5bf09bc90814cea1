#include "model/shapes.h"

ObjectShape object_shape(const Map *map, const Object *object) {
  return (ObjectShape){map,
                       object,
                       object->s,
                       object->t,
                       object->length,
                       object->width,
                       object->height,
                       object->radius,
                       object_placement(map, object, object->s, object->t, object->z_offset)};
}

// A repeat's zero size says nothing where the object has a size of its own.
static double size_at(Ramp ramp, double own, double share) {
  return ramp.start == 0 && ramp.end == 0 ? own : ramp_at(ramp, own, share);
}

ObjectShape repeated_shape(const ObjectShape *original, const Repeat *repeat, double ds) {
  const Object *object = original->object;
  double share = repeat->length > S_TOLERANCE ? ds / repeat->length : 0;
  return (ObjectShape){
      .map = original->map,
      .object = object,
      .s = repeat->s + ds,
      .t = repeat_t(object, repeat, ds),
      .length = size_at(repeat->object_length, object->length, share),
      .width = size_at(repeat->width, object->width, share),
      .height = size_at(repeat->height, object->height, share),
      .radius = size_at(repeat->radius, object->radius, share),
      .at = repeat_placement(original->map, object, repeat, ds),
  };
}

Vec3 corner_point(const ObjectShape *shape, const Corner *corner) {
  if (corner->is_local) return placed(&shape->at, corner->along, corner->across, corner->up);
  const Object *object = shape->object;
  return placement_on_road(shape->map, &shape->map->roads.items[object->road], corner->along + shape->s - object->s,
                           corner->across + shape->t - object->t, corner->up)
      .origin;
}

Vec3 footprint_corner(const ObjectShape *shape, int index) {
  return placed(&shape->at, (index == 1 || index == 2 ? 0.5 : -0.5) * or_else(shape->length, 0),
                (index >= 2 ? 0.5 : -0.5) * or_else(shape->width, 0), 0);
}

static const Corner *find_corner(const Map *map, const Object *object, const Marking *marking, int32_t id) {
  FOR_RANGE(i, object->outlines) {
    if (marking->outline != NONE && marking->outline != i) continue;
    FOR_RANGE(j, map->outlines.items[i].corners) {
      if (map->corners.items[j].id == id) return &map->corners.items[j];
    }
  }
  return NULL;
}

void marking_path(xodr_error *error, const ObjectShape *shape, const Marking *marking, Points *points) {
  static const int SIDE_CORNERS[][2] = {
      [SIDE_LEFT] = {3, 2}, [SIDE_RIGHT] = {0, 1}, [SIDE_FRONT] = {1, 2}, [SIDE_REAR] = {0, 3}};
  const Map *map = shape->map;
  points->count = 0;
  FOR_RANGE(i, marking->corner_ids) {
    const Corner *corner = find_corner(map, shape->object, marking, map->corner_ids.items[i]);
    if (corner) PUSH(error, *points, corner_point(shape, corner));
  }
  if (marking->corner_ids.count) return;
  if (marking->side != SIDE_NONE) {
    for (int i = 0; i < 2; i++) PUSH(error, *points, footprint_corner(shape, SIDE_CORNERS[marking->side][i]));
  } else if (marking->outline - shape->object->outlines.first < shape->object->outlines.count) {
    const Outline *outline = &map->outlines.items[marking->outline];
    for (uint32_t i = 0; i < outline->corners.count + outline->is_closed; i++)
      PUSH(error, *points,
           corner_point(shape, &map->corners.items[outline->corners.first + i % outline->corners.count]));
  }
}
