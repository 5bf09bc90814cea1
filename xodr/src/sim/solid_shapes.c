#include "sim/solid_shapes.h"

#include "mesh/object_copy.h"
#include "mesh/object_sizes.h"
#include "sim/sight.h"

// These are in metres.
#define WALL_STEP 2.0 // Walls and runs are cut into pieces of this length, so that each has one level.
#define WALL_THICKNESS 0.02 // An outline's walls are this thick.
#define SLENDER 0.4 // A round body of up to this diameter counts as square.
enum { ROUND_CORNERS = 16, MAX_WALL_PIECES = 64, MAX_RUN_PIECES = 512 };

typedef struct {
  xodr_error *error;
  SolidList *out;
  uint32_t key;
} Cutter;

// Adds the smallest upright box along `ahead` that holds the points.
static void add_hull(const Cutter *cutter, const Vec3 *points, int count, Vec3 ahead) {
  double length = norm2(ahead.x, ahead.y);
  Footprint box = {points[0], length > NO_SIZE ? (Vec2){ahead.x / length, ahead.y / length} : (Vec2){1, 0}};
  Box local = empty_box();
  for (int i = 0; i < count; i++) {
    if (!is_finite_point(points[i])) return;
    Vec2 seen = point_seen_from(&box, points[i]);
    box_include(&local, (Vec3){seen.x, seen.y, points[i].z});
  }
  Vec3 middle = box_centre(&local);
  Vec2 shift = rotate2((Vec2){middle.x, middle.y}, box.direction);
  box.centre = (Vec3){box.centre.x + shift.x, box.centre.y + shift.y, local.min.z};
  box.half_length = local.max.x - middle.x;
  box.half_width = local.max.y - middle.y;
  PUSH(cutter->error, *cutter->out, (Solid){box, local.max.z, .key = cutter->key});
}

static void add_block(const Cutter *cutter, const Placement *at, double length, double width, double height) {
  Vec3 corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] = placed(at, (i & 1 ? 0.5 : -0.5) * length, (i & 2 ? 0.5 : -0.5) * width, i & 4 ? height : 0);
  add_hull(cutter, corners, 8, at->x);
}

// A place along a wall, with the wall's size there.
typedef struct {
  Vec3 foot;
  double width, height;
} WallEnd;

static void add_wall_piece(const Cutter *cutter, WallEnd from, WallEnd to) {
  Vec3 ahead = subtract(to.foot, from.foot);
  if (norm2(ahead.x, ahead.y) <= NO_SIZE) return;
  Vec3 left = unit((Vec3){-ahead.y, ahead.x, 0});
  const Vec3 corners[] = {moved(from.foot, left, from.width / 2), moved(from.foot, left, -from.width / 2),
                          moved(to.foot, left, to.width / 2),     moved(to.foot, left, -to.width / 2),
                          raised(from.foot, from.height),         raised(to.foot, to.height)};
  add_hull(cutter, corners, LENGTH_OF(corners), ahead);
}

static void add_wall(const Cutter *cutter, WallEnd from, WallEnd to) {
  int pieces = (int)clamp(ceil(plan_distance(from.foot, to.foot) / WALL_STEP), 1, MAX_WALL_PIECES);
  WallEnd before = from;
  for (int i = 1; i <= pieces; i++) {
    double share = (double)i / pieces;
    WallEnd next = {between(from.foot, to.foot, share), mix(from.width, to.width, share),
                    mix(from.height, to.height, share)};
    add_wall_piece(cutter, before, next);
    before = next;
  }
}

static void add_cylinder(const Cutter *cutter, const Placement *at, double diameter, double height) {
  if (diameter <= SLENDER) {
    add_block(cutter, at, diameter, diameter, height);
    return;
  }
  WallEnd before = {0};
  for (int i = 0; i <= ROUND_CORNERS; i++) {
    Vec2 rim = xodr_vec2_scale(direction_of(2 * PI * i / ROUND_CORNERS), diameter / 2);
    WallEnd next = {placed(at, rim.x, rim.y, 0), WALL_THICKNESS, height};
    if (i) add_wall(cutter, before, next);
    before = next;
  }
}

static void add_outline(const Cutter *cutter, const ObjectShape *copy, const Outline *outline) {
  WallEnd before = {0};
  for (uint32_t i = 0; outline->corners.count && i < outline->corners.count + outline->is_closed; i++) {
    const Corner *corner = &copy->map->corners.items[outline->corners.first + i % outline->corners.count];
    WallEnd next = {corner_point(copy, corner), WALL_THICKNESS, or_else(corner->height, or_else(copy->height, 0))};
    if (i && greater(before.height, next.height) > FLAT) add_wall(cutter, before, next);
    before = next;
  }
}

// A corner of a skeleton has its radius in place of a height.
static void add_skeleton(const Cutter *cutter, const ObjectShape *copy, Range corners) {
  for (uint32_t i = corners.first + 1; i < range_end(corners); i++) {
    const Corner *corner = &copy->map->corners.items[i];
    Vec3 start = corner_point(copy, corner - 1), end = corner_point(copy, corner);
    double diameter = size_or(2 * corner[-1].height, POLE_DIAMETER);
    if (plan_distance(start, end) > diameter) {
      add_wall(cutter, (WallEnd){raised(start, -diameter / 2), diameter, diameter},
               (WallEnd){raised(end, -diameter / 2), diameter, diameter});
    } else {
      Placement upright = {start.z < end.z ? start : end, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
      add_cylinder(cutter, &upright, diameter, fabs(end.z - start.z));
    }
  }
}

// The file's box only bounds a gantry, which stands on a post at each end of its longer side.
static void add_gantry(const Cutter *cutter, const ObjectShape *copy) {
  double length = or_else(copy->length, 0), width = or_else(copy->width, 0);
  double thickness = clamp(lesser(length, width), MIN_GANTRY_THICKNESS, MAX_GANTRY_THICKNESS);
  for (int side = -1; side <= 1; side += 2) {
    Placement post = copy->at;
    post.origin = moved(post.origin, length > width ? post.x : post.y,
                        side * greater(greater(length, width) - thickness, 0) / 2);
    add_block(cutter, &post, thickness, thickness, size_or(copy->height, GANTRY_HEIGHT));
  }
}

// A tree is its trunk, and a pole its mast, though their boxes also enclose a crown or an arm. A body without any size
// is only a marker.
static void add_body(const Cutter *cutter, const ObjectShape *copy) {
  ObjectKind kind = copy->object->kind;
  if (kind == OBJECT_TREE) {
    double height = size_or(copy->height, TREE_HEIGHT);
    add_cylinder(cutter, &copy->at, TRUNK_DIAMETER * height, height);
  } else if (kind == OBJECT_GANTRY) {
    add_gantry(cutter, copy);
  } else if (kind == OBJECT_SIGN) {
    add_cylinder(cutter, &copy->at, POLE_DIAMETER, POLE_HEIGHT);
  } else if (kind == OBJECT_POLE && copy->width > NO_SIZE) {
    add_cylinder(cutter, &copy->at, lesser(copy->width, MAX_MAST_DIAMETER), size_or(copy->height, MAST_HEIGHT));
  } else if (kind == OBJECT_POLE) {
    add_cylinder(cutter, &copy->at, size_or(2 * copy->radius, POLE_DIAMETER), size_or(copy->height, POLE_HEIGHT));
  } else {
    double height = size_or(copy->height, kind == OBJECT_BUSH ? BUSH_HEIGHT : FLAT);
    if (height <= FLAT) return;
    if (copy->radius > NO_SIZE) add_cylinder(cutter, &copy->at, 2 * copy->radius, height);
    else if (copy->length > NO_SIZE || copy->width > NO_SIZE)
      add_block(cutter, &copy->at, size_or(copy->length, THIN_SIDE), size_or(copy->width, THIN_SIDE), height);
  }
}

static void add_copy(const Cutter *cutter, const ObjectShape *copy) {
  const Object *object = copy->object;
  FOR_RANGE(i, object->outlines) add_outline(cutter, copy, &copy->map->outlines.items[i]);
  FOR_RANGE(i, object->polylines) add_skeleton(cutter, copy, copy->map->polylines.items[i].corners);
  if (!object->outlines.count && !object->polylines.count) add_body(cutter, copy);
}

static void add_run(const Cutter *cutter, const ObjectShape *original, const Repeat *repeat, double from, double to) {
  bool is_railing = original->object->kind == OBJECT_RAILING;
  int pieces = (int)clamp(ceil((to - from) / WALL_STEP), 1, MAX_RUN_PIECES);
  WallEnd before = {0};
  for (int i = 0; i <= pieces; i++) {
    ObjectShape copy = repeated_shape(original, repeat, mix(from, to, (double)i / pieces));
    double width = size_or(copy.width, size_or(2 * copy.radius, RUN_WIDTH));
    WallEnd next = {copy.at.origin, is_railing ? lesser(width, MAX_RAIL_WIDTH) : width,
                    size_or(copy.height, is_railing ? RAILING_HEIGHT : FLAT)};
    if (i && greater(before.height, next.height) > FLAT) add_wall_piece(cutter, before, next);
    before = next;
  }
}

// A bridge or a tunnel is a stretch of the road itself, and a patch is part of its surface.
static bool has_body(const Map *map, const Object *object) {
  return !is_painted(object) && object->kind != OBJECT_PATCH && object->kind < OBJECT_BRIDGE &&
         !slice_is(map_slice(map, object->type), "wind");
}

void cut_into_solids(const Map *map, xodr_error *error, const Anchor *anchor, SolidList *out) {
  const Object *object = map_object(map, anchor->key);
  const Repeat *repeat = anchor->repeat == NONE ? NULL : &map->repeats.items[anchor->repeat];
  if (!object || !has_body(map, object)) return;
  Cutter cutter = {error, out, anchor->key};
  ObjectShape original = object_shape(map, object);
  if (!repeat) {
    // An object whose repeats all miss its road is not drawn either.
    if (!object->repeats.count) add_copy(&cutter, &original);
  } else if (repeat->distance == 0 && anchor->to > anchor->from) {
    add_run(&cutter, &original, repeat, anchor->from, anchor->to);
  } else {
    uint32_t last = repeat->distance > 0 ? (uint32_t)rint((anchor->to - anchor->from) / repeat->distance) : 0;
    for (uint32_t i = 0; i <= last && !failed(error); i++) {
      ObjectShape copy = repeated_shape(&original, repeat, anchor->from + i * repeat->distance);
      add_copy(&cutter, &copy);
    }
  }
}
