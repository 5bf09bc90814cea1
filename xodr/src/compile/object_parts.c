#include "compile/object_parts.h"

#include "geom/polygon.h"
#include "model/shapes.h"

// A hole may touch the outline around it, so its corners are tested this share of the way towards their neighbours.
#define INSET_SHARE 1e-3
// An inner outline with more than this share of the outer one's area is only a copy of it.
#define MAX_HOLE_SHARE 0.999
// This many of a hole's corners are tested.
enum { TESTED_CORNERS = 8 };

static void gather(xodr_error *error, const ObjectShape *shape, const Outline *outline, Points *points) {
  points->count = 0;
  FOR_RANGE(i, outline->corners) PUSH(error, *points, corner_point(shape, &shape->map->corners.items[i]));
}

static bool lies_within(const Points *inner, const Points *outer) {
  double area = polygon_area(inner->items, inner->count);
  if (inner->count < 3 || !(fabs(area) > 0) ||
      fabs(area) > MAX_HOLE_SHARE * fabs(polygon_area(outer->items, outer->count)))
    return false;
  for (uint32_t i = 0; i < TESTED_CORNERS; i++) {
    uint32_t index = i * inner->count / TESTED_CORNERS;
    Vec3 middle =
        between(inner->items[(index + 1) % inner->count], inner->items[(index + inner->count - 1) % inner->count], 0.5);
    if (!polygon_contains(outer->items, outer->count, between(inner->items[index], middle, INSET_SHARE))) return false;
  }
  return true;
}

// Real maps also put outer="false" on outlines that stand alone, so only one that lies within another is a hole.
static void find_holes(Map *map, xodr_error *error, const Object *object, Range outlines, Points scratch[2]) {
  ObjectShape shape = object_shape(map, object);
  FOR_RANGE(i, outlines) {
    const Outline *outer = &map->outlines.items[i];
    if (!outer->is_closed || (!outer->is_outer && i != outlines.first) || outer->around != NONE) continue;
    gather(error, &shape, outer, &scratch[0]);
    FOR_RANGE(j, outlines) {
      Outline *inner = &map->outlines.items[j];
      if (j == i || inner->is_outer || !inner->is_closed || inner->around != NONE) continue;
      gather(error, &shape, inner, &scratch[1]);
      if (failed(error) || !lies_within(&scratch[1], &scratch[0])) continue;
      inner->around = i;
      // What is a hole itself has none.
      FOR_RANGE(k, outlines) {
        if (map->outlines.items[k].around == j) map->outlines.items[k].around = NONE;
      }
    }
  }
}

static void find_named_outline(const Map *map, Reporter *reporter, Range outlines, Marking *marking, Place place) {
  // Files with one outline often give it no id.
  if (outlines.count == 1) marking->outline = outlines.first;
  FOR_RANGE(i, outlines) {
    if (map->outlines.items[i].id == marking->outline_id) marking->outline = i;
  }
  if (marking->outline == NONE && marking->is_border)
    report(reporter, DANGLING_REFERENCE, place, "A <border> names outline %d, which its object does not have.",
           marking->outline_id);
}

void compile_object_parts(Map *map, Reporter *reporter) {
  Points scratch[2] = {0};
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    const Object *object = &map->objects.items[i];
    Place place = {object->line, map->roads.items[object->road].id, object->s, object->t};
    Range outlines = object->outlines;
    if (outlines.count > MAX_RELATED_OUTLINES) {
      outlines.count = MAX_RELATED_OUTLINES;
      report(reporter, INVALID_OUTLINE, place, "Only an object's first %d outlines can be holes or have borders.",
             MAX_RELATED_OUTLINES);
    }
    if (outlines.count > 1) find_holes(map, &reporter->error, object, outlines, scratch);
    FOR_RANGE(j, object->markings) {
      Marking *marking = &map->markings.items[j];
      if (marking->is_border || marking->outline_id >= 0) find_named_outline(map, reporter, outlines, marking, place);
    }
  }
  free(scratch[0].items);
  free(scratch[1].items);
}
