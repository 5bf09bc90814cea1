// Signals: signs and lights on their poles, and those that are paint on the road.
#include "mesh/signals.h"

#include "catalog/faces.h"
#include "mesh/paint.h"
#include "mesh/parts.h"
#include "query/addressing.h"

#define SIGN_CLEARANCE 2.0
#define LIGHT_CLEARANCE 2.6
#define OVERHEAD_CLEARANCE 5.0
#define MAX_ARM 24.0
// Markers and supplementary plates stand this many metres behind signs, which they may overlap.
#define SET_BACK 0.02
#define POLE 0.08
#define MAST 0.18
enum { MAX_POLE_SEARCH = 4096, MAX_ZEBRA_BARS = 512 };

static Placement lifted(Placement at, double by) {
  at.origin.z += by;
  return at;
}

// The pole stands just behind the plate.
static Vec3 pole_foot(const Placement *at, double behind) {
  return (Vec3){at->origin.x - at->x.x * behind, at->origin.y - at->x.y * behind, at->origin.z};
}

void mesh_sign(Mesher *mesher, const Placement *at, uint32_t key, uint32_t face) {
  Placement plate = lifted(*at, SIGN_CLEARANCE);
  Vec3 foot = pole_foot(at, POLE);
  add_rod(mesher, foot, raised(foot, SIGN_CLEARANCE + SIGN_SIZE * 0.8), POLE, (Finish){XODR_MATERIAL_METAL, key});
  add_instance(mesher, XODR_SHAPE_PLATE, &plate, (Vec3){1, SIGN_SIZE, SIGN_SIZE}, (Finish){XODR_MATERIAL_METAL, key},
               face);
}

// Whether a vehicle could drive within `margin` of the point.
static bool is_on_carriageway(const Map *map, Vec3 point, double margin) {
  xodr_query query = xodr_query_at(point.x, point.y);
  xodr_match matches[8];
  query.z = point.z;
  query.max_distance = margin;
  uint32_t count = xodr_locate(map, &query, matches, LENGTH_OF(matches));
  for (uint32_t i = 0; i < count; i++) {
    if (map_lane(map, matches[i].key)->use <= USE_PARKING && fabs(matches[i].position.z - point.z) < 3) return true;
  }
  return false;
}

// The nearest place beside the carriageway, to either side of the signal's face. False if an arm cannot reach one.
static bool find_verge(const Map *map, const Placement *ground, Vec3 *verge) {
  Vec3 side = unit((Vec3){ground->y.x, ground->y.y, 0});
  for (int step = 1; step <= MAX_ARM; step++) {
    for (int sign = 1; sign >= -1; sign -= 2) {
      *verge = moved(ground->origin, side, sign * step);
      if (!is_on_carriageway(map, *verge, 0.7)) return true;
    }
  }
  return false;
}

// Returns how far the front of the file's own pole for a signal stands before the face at `at`, or NaN if it has none.
// The pole must reach to about the face, which is `height` high.
static double own_pole_front(const Mesher *mesher, const Placement *at, double height) {
  const Map *map = mesher->map;
  Vec3 point = at->origin;
  for (uint32_t i = 0; i < mesher->items.count && i < MAX_POLE_SEARCH; i++) {
    const TileItem *item = &map->tile_items.items[mesher->items.first + i];
    const Object *pole = item->kind == ITEM_OBJECT ? &map->objects.items[item->index] : NULL;
    if (!pole || pole->kind != OBJECT_POLE || plan_distance(item->centre, point) > fabs(pole->t) + 1) continue;
    Vec3 foot = object_placement(map, pole, pole->s, pole->t, pole->z_offset).origin;
    if (plan_distance(foot, point) < 0.7 && foot.z + pole->height > point.z + 0.75 * height - 1)
      return (foot.x - point.x) * at->x.x + (foot.y - point.y) * at->x.y + size_within(pole->radius, POLE, 0.3, POLE);
  }
  return NAN;
}

// Holds a signal whose back is `behind` its face: from below, or over a carriageway from a mast beside it.
static void mesh_support(Mesher *mesher, const Placement *ground, double behind, double top, bool is_overhead,
                         uint32_t key) {
  Finish finish = {XODR_MATERIAL_METAL, key};
  Placement back = *ground;
  bool is_mast = top > 4;
  back.origin = pole_foot(ground, behind + is_mast * (MAST - POLE) / 2);
  Vec3 foot = back.origin;
  if (!is_overhead) {
    add_rod(mesher, foot, raised(foot, top), is_mast ? MAST : 1.25 * POLE, finish);
  } else if (find_verge(mesher->map, &back, &foot)) {
    add_rod(mesher, foot, raised(foot, top + 0.3), MAST, finish);
    add_rod(mesher, raised(foot, top), raised(back.origin, top), 0.7 * MAST, finish);
  }
}

// Returns by how much the signal is drawn higher than the file puts it. `is_drawn` is false to only ask for that.
static double mesh_standing(Mesher *mesher, const Signal *signal, uint32_t key, xodr_face_kind kind, bool is_drawn) {
  const Map *map = mesher->map;
  const Road *road = &map->roads.items[signal->road];
  bool is_light = is_light_face(kind);
  Placement at = signal_placement(map, signal), ground = at;
  Canvas canvas = {mesher, road, signal->s};
  ground.origin.z =
      signal->mount.kind == MOUNT_ROAD ? at.origin.z - signal->mount.z_offset : drape(&canvas, at.origin).z;
  double clearance = at.origin.z - ground.origin.z;
  Vec2 size = plate_size(signal, kind);
  bool is_marker = signal->kind == XODR_SIGNAL_MARKER, is_supplementary = signal->kind == XODR_SIGNAL_SUPPLEMENTARY;
  bool is_over_road = (is_light || clearance > 3.5) && is_on_carriageway(map, ground.origin, 0);
  if (is_marker) {
    clearance = greater(clearance, 0); // Beacons and posts do stand on the ground.
  } else if (clearance < GROUND_LEVEL) {
    // Its height may then be that of the whole post.
    double usual = is_light ? LIGHT_CLEARANCE : SIGN_CLEARANCE - is_supplementary * size.y;
    clearance = signal->height > 2 ? lesser(signal->height, 8) - size.y : usual;
    if (is_over_road) clearance = OVERHEAD_CLEARANCE;
  }
  double lift = ground.origin.z + clearance - at.origin.z;
  if (!is_drawn) return lift;
  at.origin.z += lift;
  double depth = is_light ? 0.7 * size.x : 0;
  // Surveys put a signal on the axis of its pole, which would then hide the middle of its face.
  double pole = own_pole_front(mesher, &at, size.y);
  if (isnan(pole))
    mesh_support(mesher, &ground, depth + POLE, clearance + 0.75 * size.y, is_over_road && clearance > 3.5, key);
  double forward = pole + depth > -2 * SET_BACK ? pole + depth + 2 * SET_BACK : 0;
  at.origin = placed(&at, forward - (is_marker || is_supplementary) * SET_BACK, 0, 0);
  add_instance(mesher, XODR_SHAPE_PLATE, &at, (Vec3){1, size.x, size.y},
               (Finish){is_light ? XODR_MATERIAL_HOUSING : XODR_MATERIAL_METAL, key}, signal->face);
  if (!is_light) return lift;
  at.origin = placed(&at, -depth / 2 - 0.03, 0, 0);
  add_instance(mesher, XODR_SHAPE_BOX, &at, (Vec3){depth, size.x, size.y}, (Finish){XODR_MATERIAL_HOUSING, key}, 0);
  return lift;
}

// A sign on a board has no pole, and keeps the size that the file gives it.
static void mesh_on_board(Mesher *mesher, const Signal *sign, uint32_t key) {
  const Signal *board = &mesher->map->signals.items[sign->board];
  double lift = mesh_standing(mesher, board, 0, XODR_FACE_OTHER, false);
  Placement at = lifted(signal_placement(mesher->map, sign), lift);
  xodr_face_kind kind = mesher->map->faces.items[sign->face].kind;
  Vec2 size = plate_size(sign, kind);
  add_instance(mesher, XODR_SHAPE_PLATE, &at, (Vec3){1, size.x, size.y},
               (Finish){is_light_face(kind) ? XODR_MATERIAL_HOUSING : XODR_MATERIAL_METAL, key}, sign->face);
}

// The stretch of t that a line across the road covers: that of the lanes it governs, or of all traffic.
static bool painted_span(const Map *map, const Signal *signal, uint32_t index, bool covers_all, double span[2]) {
  const Road *road = &map->roads.items[signal->road];
  CrossSection cross;
  cross_section_at(map, road_section_at(map, road, signal->s), signal->s, &cross);
  Use use = {.target = index, .orientation = signal->orientation, .validities = signal->validities};
  span[RIGHT] = INFINITY;
  span[LEFT] = -INFINITY;
  for (uint32_t slot = 0; slot < cross.section->lanes.count; slot++) {
    const Lane *lane = &map->lanes.items[cross.section->lanes.first + slot];
    if (lane->use > USE_BIKING || (!covers_all && !signal_use_covers(map, &use, lane, lane->direction))) continue;
    span[RIGHT] = lesser(cross.borders[slot], span[RIGHT]);
    span[LEFT] = greater(cross.borders[slot + 1], span[LEFT]);
  }
  if (span[RIGHT] < span[LEFT]) return true;
  span[RIGHT] = signal->t - signal->width / 2;
  span[LEFT] = signal->t + signal->width / 2;
  return signal->width > 0;
}

static void mesh_painted(Mesher *mesher, const Signal *signal, uint32_t index, xodr_face_kind kind) {
  const Map *map = mesher->map;
  Canvas canvas = {mesher, &map->roads.items[signal->road], signal->s};
  Finish paint = {XODR_MATERIAL_WHITE, SIGNAL_KEY_BASE + index};
  Placement at = placement_on_road(map, canvas.road, signal->s, 0, 0);
  double span[2];
  if (kind == XODR_FACE_ARROW || kind == XODR_FACE_WORD) {
    at = placement_turned(placement_on_road(map, canvas.road, signal->s, signal->t, 0),
                          signal->mount.heading + (signal->orientation < 0 ? PI : 0), 0, 0);
    // A width without a length may be either, so it sizes nothing.
    double width = signal->length > 0 ? signal->width : NAN;
    paint_stencil(&canvas, &at, size_within(signal->length, 0.2, 20, kind == XODR_FACE_ARROW ? 4 : 2.5),
                  size_within(width, 0.2, 12, kind == XODR_FACE_ARROW ? 1.6 : 2.4), paint, signal->face);
  } else if (!painted_span(map, signal, index, kind == XODR_FACE_CROSSWALK, span)) {
    return;
  } else if (kind != XODR_FACE_CROSSWALK) {
    Stroke line = {.finish = paint, .width = size_within(signal->length, 0.05, 1, 0.4)};
    if (kind == XODR_FACE_WAITING_LINE) line = (Stroke){paint, line.width, .dash = 0.5, .period = 0.75};
    paint_line(&canvas, line, placed(&at, 0, span[RIGHT], 0), placed(&at, 0, span[LEFT], 0), 0);
  } else {
    // It starts at s, and its value is its depth.
    double depth =
        size_within(signal->value, 1, 12, size_within(signal->length, 1, 12, 4)) * (signal->orientation < 0 ? -1 : 1);
    start_plan(mesher, paint.key, XODR_PLAN_AREA, signal->s);
    for (int i = 0; i < 4; i++)
      plan_to(mesher, placed(&at, i == 1 || i == 2 ? depth : 0, span[i < 2 ? RIGHT : LEFT], 0));
    for (int i = 0; i < MAX_ZEBRA_BARS && span[RIGHT] + (2 * i + 1.5) * ZEBRA_BAR <= span[LEFT]; i++) {
      double t = span[RIGHT] + (2 * i + 1) * ZEBRA_BAR;
      paint_line(&canvas, (Stroke){paint, ZEBRA_BAR}, placed(&at, 0, t, 0), placed(&at, depth, t, 0), 0);
    }
  }
}

void mesh_signal(Mesher *mesher, uint32_t index) {
  const Signal *signal = &mesher->map->signals.items[index];
  if (signal->face == NONE) return; // An object shows the same paint.
  xodr_face_kind kind = mesher->map->faces.items[signal->face].kind;
  if (kind >= XODR_FACE_STOP_LINE) mesh_painted(mesher, signal, index, kind);
  else if (signal->board != NONE) mesh_on_board(mesher, signal, SIGNAL_KEY_BASE + index);
  else mesh_standing(mesher, signal, SIGNAL_KEY_BASE + index, kind, true);
}
