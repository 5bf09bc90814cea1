// Describes the outlines, skeletons, markings and borders of objects, for the public API.
#include "model/shapes.h"
#include "model/vocabulary.h"

// One of the two pointers is set. An object's outlines are numbered first, then its skeleton, and then its markings.
typedef struct {
  const Outline *outline;
  const Marking *marking;
  xodr_part_kind kind;
} Part;

static bool find_part(const Map *map, const Object *object, uint32_t index, Part *part) {
  if (!object) return false;
  uint32_t in_skeleton = index - object->outlines.count, in_markings = in_skeleton - object->polylines.count;
  if (index < object->outlines.count) {
    const Outline *outline = &map->outlines.items[object->outlines.first + index];
    *part = (Part){outline, NULL, outline->around == NONE ? XODR_PART_OUTLINE : XODR_PART_HOLE};
  } else if (in_skeleton < object->polylines.count) {
    *part = (Part){&map->polylines.items[object->polylines.first + in_skeleton], NULL, XODR_PART_SKELETON};
  } else if (in_markings < object->markings.count) {
    const Marking *marking = &map->markings.items[object->markings.first + in_markings];
    *part = (Part){NULL, marking, marking->is_border ? XODR_PART_BORDER : XODR_PART_MARKING};
  } else {
    return false;
  }
  return true;
}

static double if_given(double size) { return size > 0 ? size : NAN; }

bool xodr_get_object_part(const xodr_map *map, uint32_t key, uint32_t index, xodr_object_part *out) {
  Part part;
  if (!find_part(map, map_object(map, key), index, &part)) return false;
  const Marking *marking = part.marking;
  if (!marking)
    *out =
        (xodr_object_part){part.kind, part.outline->is_closed, map_text(map, part.outline->fill), NAN, NAN, NAN, NAN};
  else
    *out = (xodr_object_part){part.kind,
                              false,
                              marking->is_border ? map_text(map, marking->border_type) : MARK_COLORS[marking->color],
                              if_given(marking->width),
                              if_given(marking->height),
                              if_given(marking->line_length),
                              if_given(marking->space_length)};
  return true;
}

bool xodr_object_part_points(const xodr_map *map, uint32_t key, uint32_t index, xodr_part_points *out,
                             xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Object *object = map_object(map, key);
  Part part;
  if (!find_part(map, object, index, &part))
    return require(error, false, "The key and the index must name a part of an object.");
  ObjectShape shape = object_shape(map, object);
  if (part.marking) {
    Points path = {0};
    marking_path(error, &shape, part.marking, &path);
    FOR_RANGE(i, SINCE(path, 0)) PUSH(error, *out, (xodr_part_point){path.items[i], NAN, NAN});
    free(path.items);
    return !failed(error);
  }
  bool is_skeleton = part.kind == XODR_PART_SKELETON;
  FOR_RANGE(i, part.outline->corners) {
    const Corner *corner = &map->corners.items[i];
    PUSH(error, *out,
         (xodr_part_point){corner_point(&shape, corner), is_skeleton ? NAN : or_else(corner->height, object->height),
                           is_skeleton ? corner->height : NAN});
  }
  return !failed(error);
}
