// Meshes objects that have a body: boxes, cylinders and plants, and their repeats, single or continuous.
#include "catalog/object_forms.h"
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
// Surveys give only the rail, raised by up to this much. Its posts then reach down to the road's level.
#define MAX_RAIL_LIFT 1.2
enum { POSTS_NEARBY = 8 }; // A rail's own posts are looked for among so many objects to either side of it.

// A fence is a few thin rails on posts. Its sizes are in metres.
#define FENCE_RAIL_DEPTH 0.06
#define FENCE_RAIL_WIDTH 0.04
#define FENCE_POST_SPACING 2.0
enum { FENCE_RAILS = 5 };

// A lamp's arm reaches out by this share of its mast's height, and rises by this share of its reach.
#define LAMP_REACH 0.18
#define LAMP_RISE 0.2
// These sizes are in metres. A lower pole gets no arm, whatever its name.
#define MIN_LAMP_HEIGHT 2.5
#define LAMP_ARM_DIAMETER 0.09
#define LAMP_HEAD_SIZE ((Vec3){0.9, 0.34, 0.13})

// A guide post is white, with a dark band between these shares of its height.
#define GUIDE_BAND_FROM 0.68
#define GUIDE_BAND_TO 0.86
#define GUIDE_BAND_GIRTH 1.1 // The band is this many times as thick as the post.

// A gantry's beam is a truss of this depth in metres, with at most so many diagonals.
#define TRUSS_DEPTH 0.9
enum { MAX_TRUSS_BAYS = 64 };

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

// The file's box only bounds a gantry, so without a skeleton it becomes a truss on two posts along its longer side.
static void mesh_gantry(Mesher *mesher, const ObjectShape *copy) {
  Finish finish = {XODR_MATERIAL_METAL, copy_key(copy)};
  double length = or_else(copy->length, 0), width = or_else(copy->width, 0),
         height = size_or(copy->height, GANTRY_HEIGHT);
  double thickness = clamp(lesser(length, width), MIN_GANTRY_THICKNESS, MAX_GANTRY_THICKNESS);
  Vec3 half = scaled(length > width ? copy->at.x : copy->at.y, greater(greater(length, width) - thickness, 0) / 2);
  Vec3 feet[2] = {add(copy->at.origin, half), subtract(copy->at.origin, half)};
  for (int i = 0; i < 2; i++) add_rod(mesher, feet[i], moved(feet[i], copy->at.z, height), thickness, finish);
  // The truss stands a little back from the traffic, so that it does not show through the signs that hang on it.
  const Object *object = copy->object;
  Vec2 heading = direction_of(object->heading);
  double back = (object->orientation ? object->orientation : copy->t > 0 ? -1 : 1) * thickness / 3;
  for (int i = 0; i < 2; i++)
    feet[i] = moved(moved(feet[i], copy->at.x, back * heading.x), copy->at.y, -back * heading.y);
  double chords[2] = {height - thickness / 2, height - thickness / 2 - lesser(TRUSS_DEPTH, height / 4)};
  for (int i = 0; i < 2; i++)
    add_rod(mesher, moved(feet[0], copy->at.z, chords[i]), moved(feet[1], copy->at.z, chords[i]), thickness / 2,
            finish);
  int bays = (int)lesser(greater(length, width) / TRUSS_DEPTH, MAX_TRUSS_BAYS);
  Vec3 joint = moved(feet[0], copy->at.z, chords[0]);
  for (int i = 1; i <= bays; i++) {
    Vec3 next = moved(between(feet[0], feet[1], (double)i / bays), copy->at.z, chords[i % 2]);
    add_rod(mesher, joint, next, thickness / 4, finish);
    joint = next;
  }
}

// The head lies level on the tip of its arm, and points the way that the arm does.
static void add_lamp_head(Mesher *mesher, const ObjectShape *copy, Vec3 tip, Vec3 arm) {
  Vec2 way = direction_of(atan2(arm.y, arm.x));
  Placement at = {raised(tip, -LAMP_HEAD_SIZE.z / 2), {way.x, way.y, 0}, {-way.y, way.x, 0}, {0, 0, 1}};
  add_instance(mesher, XODR_SHAPE_BOX, &at, LAMP_HEAD_SIZE, (Finish){XODR_MATERIAL_METAL, copy_key(copy)},
               XODR_LAMP_HEAD);
}

// Adds what makes a lamp or a guide post of a bare pole.
static void dress_pole(Mesher *mesher, const ObjectShape *copy, double height, double diameter) {
  ObjectForm form = object_form(mesher->map, copy->object);
  const Placement *at = &copy->at;
  if (form == FORM_GUIDE_POST)
    add_rod(mesher, placed(at, 0, 0, GUIDE_BAND_FROM * height), placed(at, 0, 0, GUIDE_BAND_TO * height),
            GUIDE_BAND_GIRTH * diameter, (Finish){XODR_MATERIAL_HOUSING, copy_key(copy)});
  if (form != FORM_LAMP || height < MIN_LAMP_HEIGHT) return;
  // A heading across the road is the arm's own. With any other, the arm points towards the reference line.
  Vec2 heading = direction_of(copy->object->heading);
  Vec3 arm = fabs(heading.y) > fabs(heading.x) ? at->x : scaled(at->y, heading.x * copy->t > 0 ? -1 : 1);
  double reach = LAMP_REACH * height;
  Vec3 tip = moved(placed(at, 0, 0, height + LAMP_RISE * reach), arm, reach);
  add_rod(mesher, placed(at, 0, 0, height - LAMP_ARM_DIAMETER / 2), tip, LAMP_ARM_DIAMETER,
          (Finish){XODR_MATERIAL_METAL, copy_key(copy)});
  add_lamp_head(mesher, copy, tip, arm);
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
      // A line of a lamp carries a head if it ends high up, unless it is only the mast of other lines.
      if (to + 1 == first + vertices.count && end.z - copy->at.origin.z > MIN_LAMP_HEIGHT &&
          (object->polylines.count == 1 || plan_distance(end, copy->at.origin) > MAX_MAST_DIAMETER) &&
          object_form(mesher->map, object) == FORM_LAMP)
        add_lamp_head(mesher, copy, end, subtract(end, start));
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
  } else if (is_pole || copy->radius > NO_SIZE) {
    // The box of a pole encloses a base or an arm too, which the file does not describe.
    bool is_mast = is_pole && copy->width > NO_SIZE;
    double diameter = is_mast ? lesser(copy->width, MAX_MAST_DIAMETER) : size_or(2 * copy->radius, POLE_DIAMETER);
    double height = size_or(copy->height, is_mast ? MAST_HEIGHT : is_pole ? POLE_HEIGHT : FLAT);
    if (object_form(mesher->map, object) == FORM_GUIDE_POST) finish.material = XODR_MATERIAL_WHITE;
    add_instance(mesher, XODR_SHAPE_CYLINDER, &copy->at, (Vec3){diameter, diameter, height}, finish, 0);
    dress_pole(mesher, copy, height, diameter);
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
  Finish finish;
  Stroke stroke;
  double fence_share; // For a fence's rail, this is the share of the fence's height that it lies at. Otherwise it is 0.
  bool has_started;
} Run;

static void extend_run(Mesher *mesher, Run *run, double ds) {
  ObjectShape copy = repeated_shape(run->original, run->repeat, ds);
  const Object *object = copy.object;
  Vec3 ahead = subtract(repeated_shape(run->original, run->repeat, ds + LOOK_AHEAD).at.origin, copy.at.origin);
  Vec3 left = norm2(ahead.x, ahead.y) > NO_ADVANCE ? unit((Vec3){-ahead.y, ahead.x, 0}) : copy.at.y;
  double half = size_or(copy.width, size_or(2 * copy.radius, RUN_WIDTH)) / 2,
         top = size_or(copy.height, object->kind == OBJECT_RAILING ? RAILING_HEIGHT : FLAT);
  if (run->fence_share == 0 || run->fence_share == 1) plan_to(mesher, copy.at.origin);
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
  if (run->fence_share > 0) {
    top *= run->fence_share;
    bottom = top - FENCE_RAIL_DEPTH;
    half = FENCE_RAIL_WIDTH / 2;
  }
  Vec3 left_foot = moved(copy.at.origin, left, half), right_foot = moved(copy.at.origin, left, -half);
  Vec3 ring[RING_POINTS] = {raised(left_foot, top), raised(left_foot, bottom), raised(right_foot, bottom),
                            raised(right_foot, top), raised(left_foot, top)};
  Finish finish = run->finish;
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

static void sweep_run(Mesher *mesher, Run run, double from, double to) {
  uint32_t parts = (uint32_t)ceil((to - from) / MAX_RUN_STEP);
  extend_run(mesher, &run, from);
  for (uint32_t i = 0; i < parts && !failed(&mesher->error); i++)
    refine_run(mesher, &run, mix(from, to, (double)i / parts), mix(from, to, (i + 1.0) / parts));
  if (run.has_started)
    add_quad(mesher, MESH_OBJECTS, (const Vec3[]){run.ring[3], run.ring[2], run.ring[1], run.ring[0]}, run.finish);
}

// Some files give a rail's posts as a repeated pole on the same line, a few objects before or after the rail.
static bool has_own_posts(const Map *map, const Object *rail) {
  uint32_t index = (uint32_t)(rail - map->objects.items);
  for (uint32_t i = index - POSTS_NEARBY; i != index + POSTS_NEARBY; i++) {
    const Object *other = i < map->objects.count ? &map->objects.items[i] : rail;
    if (other->kind == OBJECT_POLE && other->road == rail->road && other->repeats.count &&
        fabs(other->t - rail->t) < MAX_RAIL_WIDTH)
      return true;
  }
  return false;
}

static void mesh_posts(Mesher *mesher, const Run *run, double from, double to, bool is_fence) {
  uint32_t posts = (uint32_t)ceil((to - from) / (is_fence ? FENCE_POST_SPACING : RAIL_POST_SPACING));
  for (uint32_t i = 0; i < posts && !failed(&mesher->error); i++) {
    double ds = mix(from, to, (i + 0.5) / posts);
    ObjectShape post = repeated_shape(run->original, run->repeat, ds);
    double lift = ramp_at(run->repeat->z_offset, post.object->z_offset, ds / run->repeat->length);
    if (!(lift > 0 && lift < MAX_RAIL_LIFT)) lift = 0;
    double top = size_or(post.height, is_fence ? FLAT : RAILING_HEIGHT);
    double height = lift + (is_fence ? top : greater(top - RAIL_DEPTH, 0));
    post.at.origin.z -= lift;
    if (height > MIN_RAIL_POST_HEIGHT)
      add_instance(mesher, XODR_SHAPE_BOX, &post.at, (Vec3){RAIL_POST_LENGTH, RAIL_POST_WIDTH, height}, run->finish, 0);
  }
}

static void mesh_run(Mesher *mesher, const ObjectShape *original, const Repeat *repeat, double from, double to) {
  const Object *object = original->object;
  uint32_t key = copy_key(original);
  bool is_fence = object_form(mesher->map, object) == FORM_FENCE;
  Run run = {original, repeat, .finish = {is_fence ? XODR_MATERIAL_METAL : object_material(object), key},
             .stroke = {.finish = {XODR_MATERIAL_WHITE + object->color, key}}};
  start_plan(mesher, key, XODR_PLAN_LINE, repeat->s + from);
  for (int i = 1; i <= (is_fence ? FENCE_RAILS : 1); i++) {
    if (is_fence) run.fence_share = (double)i / FENCE_RAILS;
    sweep_run(mesher, run, from, to);
  }
  if (is_fence || (object->kind == OBJECT_RAILING && !has_own_posts(mesher->map, object)))
    mesh_posts(mesher, &run, from, to, is_fence);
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
