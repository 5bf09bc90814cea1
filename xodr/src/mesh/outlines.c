#include "mesh/outlines.h"

#include "geom/polygon.h"

// These sizes of paint, in metres, stand in for those that a file does not give.
#define LINE_WIDTH 0.12
#define STOP_LINE_WIDTH 0.4
#define STENCIL_LENGTH 4.0
#define STENCIL_WIDTH 1.6
#define HATCH_SPACING 1.2
// A painted object that is no wider than this, in metres, gets the usual width of a line.
#define MIN_LINE_WIDTH 0.05

// A corner this near to the one before it, in metres, repeats that one.
#define SAME_CORNER 1e-4
// A last corner this near to the first, in metres, only closes the outline.
#define CLOSING_CORNER 1e-3
// An outline that encloses no more than this, in square metres, is drawn as a line.
#define NO_AREA 1e-3
// A patch is laid onto the road where it is nearer to it than this, in metres.
#define MAX_DRAPE 0.5

static Vec3 corner_point(const ObjectCopy *copy, const Corner *corner) {
  if (corner->is_local) return placed(&copy->at, corner->along, corner->across, corner->up);
  const Object *object = copy->object;
  return placement_on_road(copy->canvas.mesher->map, copy->canvas.road, corner->along + copy->s - object->s,
                           corner->across + copy->t - object->t, corner->up)
      .origin;
}

// Fills the mesher's `outline` and `tops`, without repeated points. Returns the greatest height of a corner.
static double gather_corners(Mesher *mesher, const ObjectCopy *copy, const Outline *outline) {
  Points *points = &mesher->outline;
  double highest = 0;
  points->count = mesher->tops.count = 0;
  FOR_RANGE(i, outline->corners) {
    const Corner *corner = &mesher->map->corners.items[i];
    Vec3 point = corner_point(copy, corner);
    if (points->count && plan_distance(point, points->items[points->count - 1]) < SAME_CORNER) continue;
    if (points->count > 2 && i + 1 == range_end(outline->corners) && outline->is_closed &&
        plan_distance(point, points->items[0]) < CLOSING_CORNER)
      continue;
    double height = or_else(corner->height, or_else(copy->height, 0));
    highest = greater(height, highest);
    PUSH(&mesher->error, *points, point);
    PUSH(&mesher->error, mesher->tops, moved(point, corner->is_local ? copy->at.z : (Vec3){0, 0, 1}, height));
  }
  return highest;
}

static void mesh_prism(Mesher *mesher, const ObjectCopy *copy, const Outline *outline) {
  const Vec3 *feet = mesher->outline.items;
  Vec3 *tops = mesher->tops.items;
  uint32_t count = mesher->outline.count;
  Finish finish = {object_material(copy->object), copy->key};
  bool is_solid = outline->is_closed && count > 2, is_clockwise = polygon_area(feet, count) < 0;
  for (uint32_t a = 0; a + (is_solid ? 0 : 1) < count; a++) {
    uint32_t b = (a + 1) % count;
    if (!is_solid || !is_clockwise)
      add_quad(mesher, MESH_OBJECTS, (const Vec3[]){feet[a], feet[b], tops[b], tops[a]}, finish);
    if (!is_solid || is_clockwise)
      add_quad(mesher, MESH_OBJECTS, (const Vec3[]){feet[b], feet[a], tops[a], tops[b]}, finish);
  }
  if (copy->object->kind == OBJECT_BUILDING) finish.material = XODR_MATERIAL_ROOF;
  if (slice_is(map_slice(mesher->map, outline->fill), "grass")) finish.material = XODR_MATERIAL_GRASS;
  if (is_solid) add_polygon(mesher, MESH_OBJECTS, tops, count, finish);
}

// Draws the polygon in the mesher's `outline` on the ground.
static void mesh_flat(Mesher *mesher, const ObjectCopy *copy, bool is_closed, Text fill) {
  const Object *object = copy->object;
  Vec3 *points = mesher->outline.items;
  uint32_t count = mesher->outline.count;
  Stroke line = {.finish = {XODR_MATERIAL_WHITE + object->color, copy->key}, .width = LINE_WIDTH};
  bool is_area = is_closed && count > 2 && fabs(polygon_area(points, count)) > NO_AREA;
  if (object->markings.count && (object->kind == OBJECT_CROSSWALK || object->kind == OBJECT_PARKING || !is_area))
    return;
  if (!is_area || object->kind == OBJECT_PARKING || object->kind == OBJECT_HATCHING) {
    paint_outline(&copy->canvas, points, count, is_closed, line);
    if (is_area && object->kind == OBJECT_HATCHING)
      paint_bars(&copy->canvas, points, count, line, HATCH_SPACING, PI / 4);
  } else if (object->kind == OBJECT_CROSSWALK) {
    paint_zebra(&copy->canvas, points, count, line.finish);
  } else {
    Finish finish = {slice_is(map_slice(mesher->map, fill), "grass") ? XODR_MATERIAL_GRASS : XODR_MATERIAL_PATCH,
                     copy->key};
    for (uint32_t i = 0; i < count; i++) {
      Vec3 draped = drape(&copy->canvas, points[i]);
      if (is_painted(object) || fabs(draped.z - points[i].z) < MAX_DRAPE) points[i] = draped;
    }
    add_polygon(mesher, is_painted(object) ? MESH_MARKS : MESH_OBJECTS, points, count,
                is_painted(object) ? line.finish : finish);
  }
}

// The footprint's corners are numbered from 0: rear right, front right, front left and rear left.
static Vec3 footprint_corner(const ObjectCopy *copy, int index) {
  return placed(&copy->at, (index == 1 || index == 2 ? 0.5 : -0.5) * or_else(copy->length, 0),
                (index >= 2 ? 0.5 : -0.5) * or_else(copy->width, 0), 0);
}

static void mesh_footprint(Mesher *mesher, const ObjectCopy *copy) {
  const Object *object = copy->object;
  double length = or_else(copy->length, 0), width = or_else(copy->width, 0);
  Finish paint = {XODR_MATERIAL_WHITE + object->color, copy->key};
  if (object->kind == OBJECT_STENCIL) {
    paint_stencil(&copy->canvas, &copy->at, size_or(length, STENCIL_LENGTH), size_or(width, STENCIL_WIDTH), paint,
                  object->face);
  } else if (object->kind == OBJECT_PAINT) {
    double usual = slice_contains(map_slice(mesher->map, object->name), "stop") ? STOP_LINE_WIDTH : LINE_WIDTH;
    Vec3 half = length >= width ? scaled(copy->at.x, length / 2) : scaled(copy->at.y, width / 2);
    Stroke stroke = {.finish = paint, .width = lesser(length, width) > MIN_LINE_WIDTH ? lesser(length, width) : usual};
    paint_line(&copy->canvas, stroke, subtract(copy->at.origin, half), add(copy->at.origin, half), 0);
  } else {
    mesher->outline.count = 0;
    for (int i = 0; i < 4; i++) PUSH(&mesher->error, mesher->outline, footprint_corner(copy, i));
    if (!failed(&mesher->error)) mesh_flat(mesher, copy, true, 0);
  }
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

static void gather_marking_path(Mesher *mesher, const ObjectCopy *copy, const Marking *marking) {
  static const int SIDE_CORNERS[][2] = {
      [SIDE_LEFT] = {3, 2}, [SIDE_RIGHT] = {0, 1}, [SIDE_FRONT] = {1, 2}, [SIDE_REAR] = {0, 3}};
  const Map *map = mesher->map;
  mesher->outline.count = 0;
  FOR_RANGE(i, marking->corner_ids) {
    const Corner *corner = find_corner(map, copy->object, marking, map->corner_ids.items[i]);
    if (corner) PUSH(&mesher->error, mesher->outline, corner_point(copy, corner));
  }
  for (int i = 0; i < 2 && !marking->corner_ids.count && marking->side != SIDE_NONE; i++) {
    PUSH(&mesher->error, mesher->outline, footprint_corner(copy, SIDE_CORNERS[marking->side][i]));
  }
}

static void mesh_marking(Mesher *mesher, const ObjectCopy *copy, const Marking *marking) {
  gather_marking_path(mesher, copy, marking);
  const Vec3 *path = mesher->outline.items;
  Stroke stroke = {.finish = {XODR_MATERIAL_WHITE + marking->color, copy->key},
                   .width = size_or(marking->width, LINE_WIDTH)};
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
      paint_line(&copy->canvas, stroke, between(path[i - 1], path[i], from / length),
                 between(path[i - 1], path[i], to / length), reached + from - marking->start_offset);
    reached += length;
  }
}

static void plan_footprint(Mesher *mesher, const ObjectCopy *copy) {
  bool has_area = copy->length > NO_SIZE && copy->width > NO_SIZE;
  start_plan(mesher, copy->key, has_area ? XODR_PLAN_AREA : XODR_PLAN_POINT, copy->s);
  for (int i = 0; i < (has_area ? 4 : 1); i++) plan_to(mesher, has_area ? footprint_corner(copy, i) : copy->at.origin);
}

bool mesh_outlines(Mesher *mesher, const ObjectCopy *copy) {
  const Object *object = copy->object;
  if (!object->outlines.count) plan_footprint(mesher, copy);
  FOR_RANGE(i, object->outlines) {
    const Outline *outline = &mesher->map->outlines.items[i];
    double height = gather_corners(mesher, copy, outline);
    if (failed(&mesher->error)) return true;
    start_plan(mesher, copy->key, outline->is_closed && mesher->outline.count > 2 ? XODR_PLAN_AREA : XODR_PLAN_LINE,
               copy->s);
    for (uint32_t j = 0; j < mesher->outline.count; j++) plan_to(mesher, mesher->outline.items[j]);
    if (height > FLAT && !is_painted(object)) mesh_prism(mesher, copy, outline);
    else mesh_flat(mesher, copy, outline->is_closed, outline->fill);
  }
  bool is_flat = is_painted(object) || (object->kind == OBJECT_PATCH && !(copy->height > FLAT));
  if (is_flat && !object->outlines.count) mesh_footprint(mesher, copy);
  FOR_RANGE(i, object->markings) mesh_marking(mesher, copy, &mesher->map->markings.items[i]);
  return is_flat || object->outlines.count || (object->markings.count && !(copy->height > FLAT));
}
