#include "mesh/markings.h"

#include "geom/polygon.h"

// These sizes, in metres, stand in for those that a file does not give.
#define BOLD_LINE_WIDTH 0.25
#define BORDER_WIDTH 0.15
#define BORDER_HEIGHT 0.12
// A border stands out from its object by this many metres, so that the two do not flicker.
#define BORDER_RELIEF 0.015

// Both functions follow the path in the mesher's `outline`.
static void paint_marking(Mesher *mesher, const ObjectShape *copy, const Marking *marking) {
  const Vec3 *path = mesher->outline.items;
  Stroke stroke = {.finish = {XODR_MATERIAL_WHITE + marking->color, copy_key(copy)},
                   .width = size_or(marking->width, marking->is_bold ? BOLD_LINE_WIDTH : LINE_WIDTH)};
  if (marking->space_length > NO_SIZE) {
    stroke.dash = marking->line_length;
    stroke.period = marking->line_length + marking->space_length;
  }
  double total = 0, reached = 0;
  for (uint32_t i = 1; i < mesher->outline.count; i++) total += plan_distance(path[i - 1], path[i]);
  for (uint32_t i = 1; i < mesher->outline.count; i++) {
    double length = plan_distance(path[i - 1], path[i]);
    double from = greater(marking->start_offset - reached, 0),
           to = lesser(total - marking->stop_offset - reached, length);
    if (to > from)
      paint_line(CANVAS_OF(mesher, copy), stroke, between(path[i - 1], path[i], from / length),
                 between(path[i - 1], path[i], to / length), reached + from - marking->start_offset);
    reached += length;
  }
}

static void mesh_border(Mesher *mesher, const ObjectShape *copy, const Marking *border) {
  const Map *map = mesher->map;
  const Vec3 *path = mesher->outline.items;
  if (border->outline == NONE || !mesher->outline.count) return;
  Range corners = map->outlines.items[border->outline].corners;
  Points *ring = &mesher->tops;
  ring->count = 0;
  FOR_RANGE(i, corners) PUSH(&mesher->error, *ring, corner_point(copy, &map->corners.items[i]));
  double width = size_or(border->width, BORDER_WIDTH),
         height = size_or(or_else(map->corners.items[corners.first].height, copy->height), BORDER_HEIGHT);
  Slice type = map_slice(map, border->border_type);
  for (uint32_t i = 1; i < mesher->outline.count; i++) {
    Vec3 run = subtract(path[i], path[i - 1]), middle = between(path[i - 1], path[i], 0.5);
    if (norm2(run.x, run.y) < NO_SIZE) continue;
    // A border is a frame, so it lies on the inner side of the outline.
    Vec3 left = unit((Vec3){-run.y, run.x, 0});
    double inwards = polygon_contains(ring->items, ring->count, moved(middle, left, NO_SIZE)) ? 1 : -1;
    Vec3 shift = scaled(left, inwards * (width / 2 - BORDER_RELIEF));
    if (slice_is(type, "paint")) {
      paint_line(CANVAS_OF(mesher, copy), (Stroke){.finish = {XODR_MATERIAL_WHITE, copy_key(copy)}, .width = width},
                 add(path[i - 1], shift), add(path[i], shift), 0);
      continue;
    }
    add_instance(mesher, XODR_SHAPE_BOX, &(Placement){add(middle, shift), unit(run), left, {0, 0, 1}},
                 (Vec3){norm(run) + 2 * BORDER_RELIEF, width, height + BORDER_RELIEF},
                 (Finish){slice_is(type, "curb") ? XODR_MATERIAL_KERB_FACE : XODR_MATERIAL_CONCRETE, copy_key(copy)},
                 0);
  }
}

void mesh_marking(Mesher *mesher, const ObjectShape *copy, const Marking *marking) {
  marking_path(&mesher->error, copy, marking, &mesher->outline);
  if (marking->is_border) mesh_border(mesher, copy, marking);
  else paint_marking(mesher, copy, marking);
}
