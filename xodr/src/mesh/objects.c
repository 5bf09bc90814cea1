// Meshes objects that have a body: boxes, cylinders and plants, and their repeats, single or continuous.
#include "mesh/object_sizes.h"
#include "mesh/outlines.h"
#include "mesh/parts.h"
#include "mesh/signals.h"

// The rods of a tapering member differ in diameter by at most this many metres, unless there would be too many.
#define TAPER_STEP 0.04
enum { MAX_TAPER_PARTS = 6 };

// These proportions of a tree are shares of its height.
#define CROWN_SPREAD 0.55
#define MIN_CROWN_SPREAD 0.2
#define SURVEYED_CROWN_SPREAD 0.5
#define TRUNK_HEIGHT 0.3
// The trunk is drawn this many times as high as the crown's foot, so that no gap shows between them.
#define TRUNK_OVERLAP 1.3

// A railing is a rail on posts. Its sizes are in metres.
#define RAIL_DEPTH 0.3
#define RAIL_POST_SPACING 4.0
#define RAIL_POST_LENGTH 0.1
#define RAIL_POST_WIDTH 0.08
#define MIN_RAIL_POST_HEIGHT 0.1

// A continuous repeat is cut into steps between these lengths, in metres.
#define MIN_RUN_STEP 0.5
#define MAX_RUN_STEP 64
// It may stray from its path by this many times the mesher's tolerance.
#define RUN_TOLERANCES 3
// Its direction is that to the point this far ahead, unless the two lie within NO_ADVANCE in plan. Both are metres.
#define LOOK_AHEAD 0.01
#define NO_ADVANCE 1e-6
// Its cross-section has four corners, and repeats the first to close the ring.
enum { RING_POINTS = 5 };

static void mesh_plant(Mesher *mesher, const ObjectShape *copy) {
  bool is_tree = copy->object->kind == OBJECT_TREE;
  double height = size_or(copy->height, is_tree ? TREE_HEIGHT : BUSH_HEIGHT),
         spread = size_or(2 * copy->radius, size_or(copy->width, height * (is_tree ? CROWN_SPREAD : 1)));
  // Surveys give the radius of the trunk, which is too small for a crown.
  if (is_tree && spread < MIN_CROWN_SPREAD * height) spread = SURVEYED_CROWN_SPREAD * height;
  double trunk = is_tree ? TRUNK_HEIGHT * height : 0,
         length = copy->radius > NO_SIZE ? spread : greater(size_or(copy->length, spread), is_tree ? spread : 0);
  Placement crown = copy->at;
  crown.origin = placed(&copy->at, 0, 0, trunk);
  if (is_tree && !copy->object->polylines.count)
    add_rod(mesher, copy->at.origin, placed(&copy->at, 0, 0, TRUNK_OVERLAP * trunk), TRUNK_DIAMETER * height,
            (Finish){XODR_MATERIAL_TRUNK, copy_key(copy)});
  add_instance(mesher, XODR_SHAPE_CROWN, &crown, (Vec3){length, spread, height - trunk},
               (Finish){XODR_MATERIAL_LEAVES, copy_key(copy)}, 0);
}

// The file's box only bounds a gantry, so without a skeleton it becomes a beam on two posts along its longer side.
static void mesh_gantry(Mesher *mesher, const ObjectShape *copy) {
  Finish finish = {XODR_MATERIAL_METAL, copy_key(copy)};
  double length = or_else(copy->length, 0), width = or_else(copy->width, 0),
         height = size_or(copy->height, GANTRY_HEIGHT);
  double thickness = clamp(lesser(length, width), MIN_GANTRY_THICKNESS, MAX_GANTRY_THICKNESS);
  Vec3 half = scaled(length > width ? copy->at.x : copy->at.y, greater(greater(length, width) - thickness, 0) / 2);
  Vec3 feet[2] = {add(copy->at.origin, half), subtract(copy->at.origin, half)};
  for (int i = 0; i < 2; i++) add_rod(mesher, feet[i], moved(feet[i], copy->at.z, height), thickness, finish);
  add_rod(mesher, moved(feet[0], copy->at.z, height - thickness / 2),
          moved(feet[1], copy->at.z, height - thickness / 2), thickness, finish);
}

static void mesh_skeleton(Mesher *mesher, const ObjectShape *copy) {
  const Object *object = copy->object;
  Finish finish = {object->kind == OBJECT_TREE ? XODR_MATERIAL_TRUNK : object_material(object), copy_key(copy)};
  FOR_RANGE(i, object->polylines) {
    Range vertices = mesher->map->polylines.items[i].corners;
    const Corner *first = &mesher->map->corners.items[vertices.first];
    for (const Corner *to = first + 1; to < first + vertices.count; to++) {
      Vec3 start = corner_point(copy, to - 1), end = corner_point(copy, to);
      double diameters[2] = {size_or(2 * to[-1].height, POLE_DIAMETER), size_or(2 * to->height, POLE_DIAMETER)};
      // A member that tapers is drawn as a few rods, each of the diameter at its middle.
      int parts = (int)clamp(ceil(fabs(diameters[1] - diameters[0]) / TAPER_STEP), 1, MAX_TAPER_PARTS);
      for (int part = 0; part < parts; part++) {
        add_rod(mesher, between(start, end, (double)part / parts), between(start, end, (part + 1.0) / parts),
                mix(diameters[0], diameters[1], (part + 0.5) / parts), finish);
      }
    }
  }
}

static void mesh_body(Mesher *mesher, const ObjectShape *copy) {
  const Object *object = copy->object;
  Finish finish = {object_material(object), copy_key(copy)};
  bool is_pole = object->kind == OBJECT_POLE;
  bool is_plant = object->kind == OBJECT_TREE || object->kind == OBJECT_BUSH;
  // A skeleton replaces the body, except for the leaves of a plant.
  if (object->polylines.count && !is_plant) return;
  if (is_plant) {
    mesh_plant(mesher, copy);
  } else if (object->kind == OBJECT_GANTRY) {
    mesh_gantry(mesher, copy);
  } else if (object->kind == OBJECT_SIGN) {
    mesh_sign(mesher, &copy->at, copy_key(copy), object->face);
  } else if (is_pole && copy->width > NO_SIZE) {
    // The box of such a pole encloses a base or an arm too, which the file does not describe.
    add_rod(mesher, copy->at.origin, placed(&copy->at, 0, 0, size_or(copy->height, MAST_HEIGHT)),
            lesser(copy->width, MAX_MAST_DIAMETER), finish);
  } else if (copy->radius > NO_SIZE || is_pole) {
    double diameter = size_or(2 * copy->radius, POLE_DIAMETER);
    add_instance(mesher, XODR_SHAPE_CYLINDER, &copy->at,
                 (Vec3){diameter, diameter, size_or(copy->height, is_pole ? POLE_HEIGHT : FLAT)}, finish, 0);
  } else {
    // An object without any size is still shown, as a small marker.
    bool is_sized = copy->length > NO_SIZE || copy->width > NO_SIZE;
    double usual = is_sized ? THIN_SIDE : MARKER_SIZE;
    Vec3 size = {size_or(copy->length, usual), size_or(copy->width, usual),
                 size_or(copy->height, is_sized ? FLAT : usual)};
    add_instance(mesher, XODR_SHAPE_BOX, &copy->at, size, finish, 0);
  }
}

static void mesh_copy(Mesher *mesher, const ObjectShape *copy) {
  mesh_skeleton(mesher, copy);
  if (!mesh_outlines(mesher, copy)) mesh_body(mesher, copy);
}

// A run is a continuous body, which is swept along its repeat.
typedef struct {
  const ObjectShape *original;
  const Repeat *repeat;
  Vec3 ring[RING_POINTS]; // This is the latest cross-section.
  Stroke stroke;
  bool has_started;
} Run;

static void extend_run(Mesher *mesher, Run *run, double ds) {
  ObjectShape copy = repeated_shape(run->original, run->repeat, ds);
  const Object *object = copy.object;
  Vec3 ahead = subtract(repeated_shape(run->original, run->repeat, ds + LOOK_AHEAD).at.origin, copy.at.origin);
  Vec3 left = norm2(ahead.x, ahead.y) > NO_ADVANCE ? unit((Vec3){-ahead.y, ahead.x, 0}) : copy.at.y;
  double half = size_or(copy.width, size_or(2 * copy.radius, RUN_WIDTH)) / 2,
         top = size_or(copy.height, object->kind == OBJECT_RAILING ? RAILING_HEIGHT : FLAT);
  plan_to(mesher, copy.at.origin);
  if (is_painted(object)) {
    run->stroke.width = 2 * half;
    stroke_to(mesher, &run->stroke, drape(CANVAS_OF(mesher, &copy), copy.at.origin), left, ds);
    return;
  }
  double bottom = 0;
  if (object->kind == OBJECT_RAILING) {
    bottom = greater(top - RAIL_DEPTH, 0);
    half = lesser(half, MAX_RAIL_WIDTH / 2);
  }
  Vec3 left_foot = moved(copy.at.origin, left, half), right_foot = moved(copy.at.origin, left, -half);
  Vec3 ring[RING_POINTS] = {raised(left_foot, top), raised(left_foot, bottom), raised(right_foot, bottom),
                            raised(right_foot, top), raised(left_foot, top)};
  Finish finish = {object_material(object), copy_key(&copy)};
  if (run->has_started) add_sleeve(mesher, ring, run->ring, RING_POINTS, finish);
  else add_quad(mesher, MESH_OBJECTS, ring, finish);
  for (int i = 0; i < RING_POINTS; i++) run->ring[i] = ring[i];
  run->has_started = true;
}

// Extends the run to `to`, and halves the step until it is straight enough.
static void refine_run(Mesher *mesher, Run *run, double from, double to) {
  Vec3 start = repeated_shape(run->original, run->repeat, from).at.origin,
       end = repeated_shape(run->original, run->repeat, to).at.origin;
  bool is_straight = true;
  for (int quarter = 1; quarter < 4 && is_straight && to - from > MIN_RUN_STEP; quarter++) {
    Vec3 probe = subtract(repeated_shape(run->original, run->repeat, mix(from, to, quarter / 4.0)).at.origin, start);
    is_straight = norm(cross(probe, unit(subtract(end, start)))) < RUN_TOLERANCES * mesher->tolerance;
  }
  if (is_straight || failed(&mesher->error)) {
    extend_run(mesher, run, to);
    return;
  }
  refine_run(mesher, run, from, (from + to) / 2);
  refine_run(mesher, run, (from + to) / 2, to);
}

static void mesh_run(Mesher *mesher, const ObjectShape *original, const Repeat *repeat, double from, double to) {
  const Object *object = original->object;
  Run run = {original, repeat, .stroke = {.finish = {XODR_MATERIAL_WHITE + object->color, copy_key(original)}}};
  uint32_t parts = (uint32_t)ceil((to - from) / MAX_RUN_STEP);
  start_plan(mesher, copy_key(original), XODR_PLAN_LINE, repeat->s + from);
  extend_run(mesher, &run, from);
  for (uint32_t i = 0; i < parts && !failed(&mesher->error); i++)
    refine_run(mesher, &run, mix(from, to, (double)i / parts), mix(from, to, (i + 1.0) / parts));
  if (run.has_started)
    add_quad(mesher, MESH_OBJECTS, (const Vec3[]){run.ring[3], run.ring[2], run.ring[1], run.ring[0]},
             (Finish){object_material(object), copy_key(original)});
  uint32_t posts = object->kind == OBJECT_RAILING ? (uint32_t)ceil((to - from) / RAIL_POST_SPACING) : 0;
  for (uint32_t i = 0; i < posts && !failed(&mesher->error); i++) {
    ObjectShape post = repeated_shape(original, repeat, mix(from, to, (i + 0.5) / posts));
    double height = size_or(post.height, RAILING_HEIGHT) - RAIL_DEPTH;
    if (height > MIN_RAIL_POST_HEIGHT)
      add_instance(mesher, XODR_SHAPE_BOX, &post.at, (Vec3){RAIL_POST_LENGTH, RAIL_POST_WIDTH, height},
                   (Finish){XODR_MATERIAL_METAL, copy_key(&post)}, 0);
  }
}

static void mesh_repeat(Mesher *mesher, const ObjectShape *original, const Repeat *repeat) {
  RepeatSpan span = repeat_span(mesher->map, original->object, repeat);
  if (span.is_continuous) mesh_run(mesher, original, repeat, span.from, span.to);
  for (uint32_t i = 0; i < span.count && !failed(&mesher->error); i++) {
    ObjectShape copy = repeated_shape(original, repeat, span.from + i * repeat->distance);
    mesh_copy(mesher, &copy);
  }
}

void mesh_object(Mesher *mesher, uint32_t index) {
  const Map *map = mesher->map;
  const Object *object = &map->objects.items[index];
  ObjectShape original = object_shape(map, object);
  if (!object->repeats.count) mesh_copy(mesher, &original);
  FOR_RANGE(i, object->repeats) mesh_repeat(mesher, &original, &map->repeats.items[i]);
}
