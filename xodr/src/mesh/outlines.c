#include "mesh/outlines.h"

#include "geom/polygon.h"
#include "mesh/markings.h"
#include "mesh/twins.h"

// These sizes of paint, in metres, stand in for those that a file does not give.
#define STOP_LINE_WIDTH 0.4
#define STENCIL_LENGTH 4.0
#define STENCIL_WIDTH 1.6
#define HATCH_SPACING 1.2
#define CROSSING_DASH 0.5
#define CROSSING_PERIOD 0.7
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
// No stroke of paint is broader than this, in metres.
#define MAX_STROKE 0.7

// Fills the mesher's `outline` and `tops`, without repeated points. Returns the greatest height of a corner.
static double gather_corners(Mesher *mesher, const ObjectShape *copy, const Outline *outline) {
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

// The walls of a hole look inwards, and those of an open outline both ways.
static void mesh_walls(Mesher *mesher, const ObjectShape *copy, bool is_closed, bool is_hole) {
  const Vec3 *feet = mesher->outline.items, *tops = mesher->tops.items;
  uint32_t count = mesher->outline.count;
  Finish finish = {object_material(copy->object), copy_key(copy)};
  bool is_solid = is_closed && count > 2, is_reversed = (polygon_area(feet, count) < 0) != is_hole;
  for (uint32_t a = 0; a + (is_solid ? 0 : 1) < count; a++) {
    uint32_t b = (a + 1) % count;
    if (!is_solid || !is_reversed)
      add_quad(mesher, MESH_OBJECTS, (const Vec3[]){feet[a], feet[b], tops[b], tops[a]}, finish);
    if (!is_solid || is_reversed)
      add_quad(mesher, MESH_OBJECTS, (const Vec3[]){feet[b], feet[a], tops[a], tops[b]}, finish);
  }
}

static Material fill_material(const Map *map, const Outline *outline, Material usual) {
  static const struct {
    const char *fill;
    Material material;
  } FILLS[] = {
      {"grass", XODR_MATERIAL_GRASS},      {"concrete", XODR_MATERIAL_CONCRETE}, {"cobble", XODR_MATERIAL_WALKING},
      {"pavement", XODR_MATERIAL_WALKING}, {"gravel", XODR_MATERIAL_SHOULDER},   {"soil", XODR_MATERIAL_TRUNK},
      {"asphalt", XODR_MATERIAL_PATCH},    {"paint", XODR_MATERIAL_WHITE},
  };
  for (size_t i = 0; outline && i < LENGTH_OF(FILLS); i++) {
    if (slice_is(map_slice(map, outline->fill), FILLS[i].fill)) return FILLS[i].material;
  }
  return usual;
}

static double greatest_x(const Points *points) {
  double x = -INFINITY;
  FOR_RANGE(i, SINCE(*points, 0)) x = greater(points->items[i].x, x);
  return x;
}

// Fills the mesher's `roof` with the polygon in its `outline`, or in its `tops` if it is raised, less the holes of
// `outline`. That may be NULL. It overwrites those two.
static void cut_roof(Mesher *mesher, const ObjectShape *copy, const Outline *outline, bool is_raised) {
  const Outline *all = mesher->map->outlines.items;
  Points *roof = &mesher->roof, *ring = is_raised ? &mesher->tops : &mesher->outline;
  roof->count = 0;
  FOR_RANGE(i, SINCE(*ring, 0)) PUSH(&mesher->error, *roof, ring->items[i]);
  polygon_wind(roof->items, roof->count, false);
  // Each hole is a record that is ordered by its greatest x.
  struct {
    double x;
    const Outline *outline;
  } holes[MAX_RELATED_OUTLINES];
  uint32_t count = 0;
  for (uint32_t i = 0; outline && i < copy->object->outlines.count && i < MAX_RELATED_OUTLINES; i++) {
    const Outline *hole = &all[copy->object->outlines.first + i];
    if (hole->around != (uint32_t)(outline - all)) continue;
    gather_corners(mesher, copy, hole);
    holes[count].x = greatest_x(ring);
    holes[count++].outline = hole;
  }
  records_sort(&mesher->error, holes, sizeof *holes, (Range){0, count});
  while (count-- > 0) {
    gather_corners(mesher, copy, holes[count].outline);
    if (failed(&mesher->error) || !RESERVE(&mesher->error, *roof, ring->count + 2)) return;
    // A hole's own heights are those of what stands in it, so its rim takes the roof's where they differ.
    for (uint32_t i = 0; is_raised && i < ring->count; i++)
      ring->items[i].z = mesher->outline.items[i].z +
                         or_else(mesher->map->corners.items[outline->corners.first].height, or_else(copy->height, 0));
    polygon_wind(ring->items, ring->count, true);
    polygon_join_hole(roof->items, roof->count, ring->items, ring->count);
    roof->count += ring->count + 2;
  }
}

static void mesh_prism(Mesher *mesher, const ObjectShape *copy, const Outline *outline) {
  mesh_walls(mesher, copy, outline->is_closed, false);
  if (!outline->is_closed || mesher->outline.count < 3) return;
  Material usual = copy->object->kind == OBJECT_BUILDING ? XODR_MATERIAL_ROOF : object_material(copy->object);
  cut_roof(mesher, copy, outline, true);
  add_polygon(mesher, MESH_OBJECTS, mesher->roof.items, mesher->roof.count,
              (Finish){fill_material(mesher->map, outline, usual), copy_key(copy)});
}

// A crossing without a zebra has a broken line along each of its two longest edges.
static void paint_crossing_edges(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke line) {
  line.dash = CROSSING_DASH;
  line.period = CROSSING_PERIOD;
  uint32_t longest[2] = {0, 0};
  double lengths[2] = {0, 0};
  for (uint32_t i = 0; i < count; i++) {
    double length = plan_distance(points[i], points[(i + 1) % count]);
    int shorter = lengths[1] < lengths[0];
    if (length <= lengths[shorter]) continue;
    lengths[shorter] = length;
    longest[shorter] = i;
  }
  for (int i = 0; i < 2 && count; i++)
    paint_line(canvas, line, points[longest[i]], points[(longest[i] + 1) % count], 0);
}

static bool has_paint_of_its_own(const Map *map, const Object *object) {
  FOR_RANGE(i, object->markings) {
    if (!map->markings.items[i].is_border) return true;
  }
  return false;
}

// Whether a polygon is too broad to be one stroke of paint, such as a bar of a zebra or a letter.
static bool is_broad(const Vec3 *points, uint32_t count) {
  double perimeter = 0;
  for (uint32_t i = 0; i < count; i++) perimeter += plan_distance(points[i], points[(i + 1) % count]);
  return 2 * fabs(polygon_area(points, count)) > MAX_STROKE * perimeter;
}

// Writes the object's word within the polygon, for the traffic on its side of the road.
static void paint_word(Mesher *mesher, const ObjectShape *copy, Finish finish) {
  const Canvas *canvas = CANVAS_OF(mesher, copy);
  CrossSection cross;
  cross_section_at(mesher->map, road_section_at(mesher->map, canvas->road, copy->s), copy->s, &cross);
  uint32_t slot = lane_slot_at(&cross, copy->t);
  bool is_against = slot != NONE && mesher->map->lanes.items[cross.section->lanes.first + slot].direction < 0;
  Placement at = placement_turned(placement_on_road(mesher->map, canvas->road, copy->s, 0, 0), is_against * PI, 0, 0);
  Box box = empty_box();
  FOR_RANGE(i, SINCE(mesher->outline, 0)) box_include(&box, seen_from(&at, mesher->outline.items[i]));
  at.origin = placed(&at, (box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, 0);
  paint_stencil(canvas, &at, box.max.x - box.min.x, box.max.y - box.min.y, finish, copy->object->face);
}

// Draws the polygon in the mesher's `outline` on the ground. `outline` is NULL if it is the object's box.
static void mesh_flat(Mesher *mesher, const ObjectShape *copy, const Outline *outline) {
  const Object *object = copy->object;
  const Canvas *canvas = CANVAS_OF(mesher, copy);
  const Vec3 *points = mesher->outline.items;
  uint32_t count = mesher->outline.count;
  Stroke line = {.finish = {XODR_MATERIAL_WHITE + object->color, copy_key(copy)}, .width = LINE_WIDTH};
  Slice subtype = map_slice(mesher->map, object->subtype);
  bool is_closed = !outline || outline->is_closed, is_crosswalk = shows_crosswalk(mesher->map, object);
  bool is_area = is_closed && count > 2 && fabs(polygon_area(points, count)) > NO_AREA;
  if (is_crosswalk && slice_is(subtype, "virtual")) return;
  if (has_paint_of_its_own(mesher->map, object) && (is_crosswalk || object->kind == OBJECT_PARKING || !is_area)) return;
  if (!is_area || object->kind == OBJECT_PARKING || object->kind == OBJECT_HATCHING) {
    paint_outline(canvas, points, count, is_closed, line);
    if (is_area && object->kind == OBJECT_HATCHING) paint_bars(canvas, points, count, line, HATCH_SPACING, PI / 4);
  } else if (is_crosswalk && (slice_is(subtype, "pedestrian") || slice_is(subtype, "bicycle"))) {
    paint_crossing_edges(canvas, points, count, line);
  } else if (is_crosswalk && is_broad(points, count)) {
    paint_zebra(canvas, points, count, line.finish, object->kind != OBJECT_CROSSWALK);
  } else if (object->face != NONE && is_broad(points, count)) {
    paint_word(mesher, copy, line.finish);
  } else {
    Finish finish = {fill_material(mesher->map, outline, XODR_MATERIAL_PATCH), copy_key(copy)};
    bool is_paint = is_painted(object) || finish.material == XODR_MATERIAL_WHITE;
    cut_roof(mesher, copy, outline, false);
    FOR_RANGE(i, SINCE(mesher->roof, 0)) {
      Vec3 *point = &mesher->roof.items[i], draped = drape(canvas, *point);
      if (is_paint || fabs(draped.z - point->z) < MAX_DRAPE) *point = draped;
    }
    if (is_paint) paint_area(canvas, mesher->roof.items, mesher->roof.count, line.finish);
    else add_polygon(mesher, MESH_OBJECTS, mesher->roof.items, mesher->roof.count, finish);
  }
}

static void mesh_footprint(Mesher *mesher, const ObjectShape *copy) {
  const Object *object = copy->object;
  double length = or_else(copy->length, 0), width = or_else(copy->width, 0);
  Finish paint = {XODR_MATERIAL_WHITE + object->color, copy_key(copy)};
  if (object->kind == OBJECT_STENCIL) {
    paint_stencil(CANVAS_OF(mesher, copy), &copy->at, size_or(length, STENCIL_LENGTH), size_or(width, STENCIL_WIDTH),
                  paint, object->face);
  } else if (object->kind == OBJECT_PAINT && (object->face == NONE || !(lesser(length, width) > MAX_STROKE))) {
    double usual = slice_contains(map_slice(mesher->map, object->name), "stop") ? STOP_LINE_WIDTH : LINE_WIDTH;
    Vec3 half = length >= width ? scaled(copy->at.x, length / 2) : scaled(copy->at.y, width / 2);
    Stroke stroke = {.finish = paint, .width = lesser(length, width) > MIN_LINE_WIDTH ? lesser(length, width) : usual};
    paint_line(CANVAS_OF(mesher, copy), stroke, subtract(copy->at.origin, half), add(copy->at.origin, half), 0);
  } else {
    mesher->outline.count = 0;
    for (int i = 0; i < 4; i++) PUSH(&mesher->error, mesher->outline, footprint_corner(copy, i));
    if (!failed(&mesher->error)) mesh_flat(mesher, copy, NULL);
  }
}

static void plan_footprint(Mesher *mesher, const ObjectShape *copy) {
  bool has_area = copy->length > NO_SIZE && copy->width > NO_SIZE;
  start_plan(mesher, copy_key(copy), has_area ? XODR_PLAN_AREA : XODR_PLAN_POINT, copy->s);
  for (int i = 0; i < (has_area ? 4 : 1); i++) plan_to(mesher, has_area ? footprint_corner(copy, i) : copy->at.origin);
}

// Returns the greatest height of a corner, and leaves the outline in the mesher.
static double plan_outline(Mesher *mesher, const ObjectShape *copy, const Outline *outline,
                           xodr_plan_kind closed_kind) {
  double height = gather_corners(mesher, copy, outline);
  start_plan(mesher, copy_key(copy), outline->is_closed && mesher->outline.count > 2 ? closed_kind : XODR_PLAN_LINE,
             copy->s);
  FOR_RANGE(i, SINCE(mesher->outline, 0)) plan_to(mesher, mesher->outline.items[i]);
  return height;
}

static void mesh_gathered(Mesher *mesher, const ObjectShape *copy, const Outline *outline, double height) {
  if (failed(&mesher->error)) return;
  if (height > FLAT && !is_painted(copy->object)) mesh_prism(mesher, copy, outline);
  else mesh_flat(mesher, copy, outline);
}

// An inner outline is an empty hole, unless it has a filling of its own or rises above the outline around it.
static void mesh_with_holes(Mesher *mesher, const ObjectShape *copy, uint32_t index) {
  const Outline *all = mesher->map->outlines.items;
  double height = plan_outline(mesher, copy, &all[index], XODR_PLAN_AREA);
  mesh_gathered(mesher, copy, &all[index], height);
  Range related = copy->object->outlines;
  if (related.count > MAX_RELATED_OUTLINES) related.count = MAX_RELATED_OUTLINES;
  FOR_RANGE(i, related) {
    if (all[i].around != index) continue;
    double own = gather_corners(mesher, copy, &all[i]);
    bool is_filled = all[i].fill || own > height + FLAT;
    if (!is_filled) plan_outline(mesher, copy, &all[i], XODR_PLAN_HOLE);
    if (height > FLAT && own <= height + FLAT && !is_painted(copy->object) && !failed(&mesher->error)) {
      FOR_RANGE(j, SINCE(mesher->outline, 0)) mesher->tops.items[j] = raised(mesher->outline.items[j], height);
      mesh_walls(mesher, copy, true, true);
    }
    if (is_filled) mesh_gathered(mesher, copy, &all[i], gather_corners(mesher, copy, &all[i]));
  }
}

bool mesh_outlines(Mesher *mesher, const ObjectShape *copy) {
  const Object *object = copy->object;
  if (!object->outlines.count) plan_footprint(mesher, copy);
  FOR_RANGE(i, object->outlines) {
    if (mesher->map->outlines.items[i].around == NONE) mesh_with_holes(mesher, copy, i);
  }
  bool is_flat = is_painted(object) || (object->kind == OBJECT_PATCH && !(copy->height > FLAT));
  if (is_flat && !object->outlines.count) mesh_footprint(mesher, copy);
  FOR_RANGE(i, object->markings) mesh_marking(mesher, copy, &mesher->map->markings.items[i]);
  return is_flat || object->outlines.count || (has_paint_of_its_own(mesher->map, object) && !(copy->height > FLAT));
}
