// Objects with a body: boxes, cylinders, trees, and repeats of them, single or continuous.
#include "mesh/object_copy.h"
#include "mesh/parts.h"

#define MIN_RUN_STEP 0.5
#define RAIL_DEPTH 0.3
#define RAIL_POST_SPACING 4.0

Material object_material(const Object *object) {
  switch (object->kind) {
  case OBJECT_POLE:
  case OBJECT_RAILING: return MATERIAL_METAL;
  case OBJECT_TREE:
  case OBJECT_BUSH: return MATERIAL_LEAVES;
  case OBJECT_BUILDING: return MATERIAL_WALL;
  case OBJECT_BARRIER: return MATERIAL_CONCRETE;
  case OBJECT_ISLAND: return MATERIAL_KERB;
  case OBJECT_PATCH: return MATERIAL_PATCH;
  default: return MATERIAL_PLAIN;
  }
}

static void mesh_plant(Mesher *mesher, const ObjectCopy *copy) {
  bool is_tree = copy->object->kind == OBJECT_TREE;
  double height = size_or(copy->height, is_tree ? 7 : 1.2),
         spread = size_or(2 * copy->radius, size_or(copy->width, height * (is_tree ? 0.55 : 1)));
  // Surveys give the trunk's radius.
  if (is_tree && spread < 0.2 * height) spread = 0.5 * height;
  double trunk = is_tree ? 0.3 * height : 0,
         length = copy->radius > 1e-3 ? spread : greater(size_or(copy->length, spread), is_tree ? spread : 0);
  Placement crown = copy->at;
  crown.origin = placed(&copy->at, 0, 0, trunk);
  if (is_tree)
    add_rod(mesher, copy->at.origin, placed(&copy->at, 0, 0, 1.3 * trunk), 0.045 * height,
            (Finish){MATERIAL_TRUNK, copy->key});
  add_instance(mesher, SHAPE_CROWN, &crown, (Vec3){length, spread, height - trunk},
               (Finish){MATERIAL_LEAVES, copy->key}, 0);
}

static void mesh_body(Mesher *mesher, const ObjectCopy *copy) {
  const Object *object = copy->object;
  Finish finish = {object_material(object), copy->key};
  bool is_pole = object->kind == OBJECT_POLE;
  if (object->kind == OBJECT_TREE || object->kind == OBJECT_BUSH) {
    mesh_plant(mesher, copy);
  } else if (object->kind == OBJECT_SIGN) {
    mesh_sign(mesher, &copy->at, 2, (Vec2){0.75, 0.75}, copy->key, object->face);
  } else if (is_pole && copy->width > 1e-3) {
    // Its box encloses a base or an arm too, which the file does not describe.
    add_rod(mesher, copy->at.origin, placed(&copy->at, 0, 0, size_or(copy->height, 3)), lesser(copy->width, 0.2),
            finish);
  } else if (copy->radius > 1e-3 || is_pole) {
    double diameter = size_or(2 * copy->radius, 0.1);
    add_instance(mesher, SHAPE_CYLINDER, &copy->at,
                 (Vec3){diameter, diameter, size_or(copy->height, is_pole ? 2 : FLAT)}, finish, 0);
  } else {
    // An object without any size is still shown, as a small marker.
    bool is_sized = copy->length > 1e-3 || copy->width > 1e-3;
    double usual = is_sized ? 0.1 : 0.3;
    Vec3 size = {size_or(copy->length, usual), size_or(copy->width, usual),
                 size_or(copy->height, is_sized ? FLAT : usual)};
    add_instance(mesher, SHAPE_BOX, &copy->at, size, finish, 0);
  }
}

static void mesh_copy(Mesher *mesher, const ObjectCopy *copy) {
  if (!mesh_outlines(mesher, copy)) mesh_body(mesher, copy);
}

// A repeat's zero size says nothing where the object has a size of its own.
static double size_at(Ramp ramp, double own, double share) {
  return ramp.start == 0 && ramp.end == 0 ? own : ramp_at(ramp, own, share);
}

static ObjectCopy copy_at(const ObjectCopy *original, const Repeat *repeat, double ds) {
  const Object *object = original->object;
  double share = repeat->length > S_TOLERANCE ? ds / repeat->length : 0;
  ObjectCopy copy = *original;
  copy.s = copy.canvas.s = repeat->s + ds;
  copy.t = repeat_t(object, repeat, ds);
  copy.length = size_at(repeat->object_length, object->length, share);
  copy.width = size_at(repeat->width, object->width, share);
  copy.height = size_at(repeat->height, object->height, share);
  copy.radius = size_at(repeat->radius, object->radius, share);
  copy.at = repeat_placement(copy.canvas.mesher->map, object, repeat, ds);
  return copy;
}

// A continuous body, swept along the repeat.
typedef struct {
  const ObjectCopy *original;
  const Repeat *repeat;
  Vec3 ring[5]; // the last cross-section, closed
  Stroke stroke;
  bool has_started;
} Run;

static void extend_run(Mesher *mesher, Run *run, double ds) {
  ObjectCopy copy = copy_at(run->original, run->repeat, ds);
  const Object *object = copy.object;
  Vec3 ahead = subtract(copy_at(run->original, run->repeat, ds + 0.01).at.origin, copy.at.origin);
  Vec3 left = norm2(ahead.x, ahead.y) > 1e-6 ? unit((Vec3){-ahead.y, ahead.x, 0}) : copy.at.y;
  double half = size_or(copy.width, size_or(2 * copy.radius, 0.08)) / 2,
         top = size_or(copy.height, object->kind == OBJECT_RAILING ? 0.75 : FLAT);
  plan_to(mesher, copy.at.origin);
  if (object->kind >= OBJECT_CROSSWALK && object->kind <= OBJECT_STENCIL) {
    run->stroke.width = 2 * half;
    stroke_to(mesher, &run->stroke, drape(&copy.canvas, copy.at.origin), left, ds);
    return;
  }
  double bottom = 0;
  if (object->kind == OBJECT_RAILING) {
    bottom = greater(top - RAIL_DEPTH, 0);
    half = lesser(half, 0.06);
  }
  Vec3 left_foot = moved(copy.at.origin, left, half), right_foot = moved(copy.at.origin, left, -half);
  Vec3 ring[5] = {raised(left_foot, top), raised(left_foot, bottom), raised(right_foot, bottom),
                  raised(right_foot, top), raised(left_foot, top)};
  Finish finish = {object_material(object), copy.key};
  if (run->has_started) add_sleeve(mesher, ring, run->ring, 5, finish);
  else add_quad(mesher, MESH_OBJECTS, ring, finish);
  for (int i = 0; i < 5; i++) run->ring[i] = ring[i];
  run->has_started = true;
}

static void refine_run(Mesher *mesher, Run *run, double from, double to) {
  Vec3 start = copy_at(run->original, run->repeat, from).at.origin,
       end = copy_at(run->original, run->repeat, to).at.origin;
  bool is_straight = true;
  for (int quarter = 1; quarter < 4 && is_straight && to - from > MIN_RUN_STEP; quarter++) {
    Vec3 probe = subtract(copy_at(run->original, run->repeat, mix(from, to, quarter / 4.0)).at.origin, start);
    is_straight = norm(cross(probe, unit(subtract(end, start)))) < 3 * mesher->tolerance;
  }
  if (is_straight || failed(&mesher->error)) {
    extend_run(mesher, run, to);
    return;
  }
  refine_run(mesher, run, from, (from + to) / 2);
  refine_run(mesher, run, (from + to) / 2, to);
}

static void mesh_run(Mesher *mesher, const ObjectCopy *original, const Repeat *repeat, double from, double to) {
  const Object *object = original->object;
  Run run = {original, repeat, .stroke = {.finish = {MATERIAL_PAINT + object->color, original->key}}};
  uint32_t parts = (uint32_t)ceil((to - from) / 64);
  start_plan(mesher, original->key, PLAN_LINE, repeat->s + from);
  extend_run(mesher, &run, from);
  for (uint32_t i = 0; i < parts && !failed(&mesher->error); i++)
    refine_run(mesher, &run, mix(from, to, (double)i / parts), mix(from, to, (i + 1.0) / parts));
  if (run.has_started)
    add_quad(mesher, MESH_OBJECTS, (const Vec3[]){run.ring[3], run.ring[2], run.ring[1], run.ring[0]},
             (Finish){object_material(object), original->key});
  uint32_t posts = object->kind == OBJECT_RAILING ? (uint32_t)ceil((to - from) / RAIL_POST_SPACING) : 0;
  for (uint32_t i = 0; i < posts && !failed(&mesher->error); i++) {
    ObjectCopy post = copy_at(original, repeat, mix(from, to, (i + 0.5) / posts));
    double height = size_or(post.height, 0.75) - RAIL_DEPTH;
    if (height > 0.1)
      add_instance(mesher, SHAPE_BOX, &post.at, (Vec3){0.1, 0.08, height}, (Finish){MATERIAL_METAL, post.key}, 0);
  }
}

static void mesh_repeat(Mesher *mesher, const ObjectCopy *original, const Repeat *repeat) {
  RepeatSpan span = repeat_span(mesher->map, original->object, repeat);
  if (span.is_continuous) mesh_run(mesher, original, repeat, span.from, span.to);
  for (uint32_t i = 0; i < span.count && !failed(&mesher->error); i++) {
    ObjectCopy copy = copy_at(original, repeat, span.from + i * repeat->distance);
    mesh_copy(mesher, &copy);
  }
}

void mesh_object(Mesher *mesher, uint32_t index) {
  const Map *map = mesher->map;
  const Object *object = &map->objects.items[index];
  ObjectCopy original = {
      .object = object,
      .key = OBJECT_KEY_BASE + index,
      .s = object->s,
      .t = object->t,

      .length = object->length,
      .width = object->width,
      .height = object->height,
      .radius = object->radius,
      .at = object_placement(map, object, object->s, object->t, object->z_offset),
      .canvas = {mesher, &map->roads.items[object->road], object->s},
  };
  if (!object->repeats.count) mesh_copy(mesher, &original);
  FOR_RANGE(i, object->repeats) mesh_repeat(mesher, &original, &map->repeats.items[i]);
}
