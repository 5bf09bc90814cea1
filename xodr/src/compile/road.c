#include "compile/road.h"

#include "catalog/catalog.h"
#include "compile/lane_records.h"
#include "compile/profiles.h"
#include "compile/sections.h"

// A gap between geometries, or a length that is off, is reported above this many metres.
#define GAP_LIMIT 0.01
// A kink between geometries is reported above this many radians.
#define KINK_LIMIT 0.01
// A paramPoly3 is reported if its length is also off by more than this share.
#define STRETCH_LIMIT 0.01

static void compile_curve(Records *records, Curve *curve, bool has_kind, Place place) {
  if (curve->length < MIN_CURVE_LENGTH) {
    report(records->reporter, ZERO_LENGTH, place, "<geometry> has a length of %g. It is skipped.", curve->length);
    return;
  }
  if (!has_kind || !curve_prepare(records->error, curve, &records->map->knots)) {
    report(records->reporter, INVALID_GEOMETRY, place, "<geometry> %s. It is read as a line.",
           has_kind ? "has coefficients that describe no usable curve" : "names no known kind of curve");
    curve->kind = CURVE_LINE;
  }
  PUSH(records->error, records->map->curves, *curve);
}

static void check_joint(Records *records, const Curve *before, const Curve *curve) {
  Pose end = curve_pose(before, &records->map->knots, curve->s),
       start = curve_pose(curve, &records->map->knots, curve->s);
  Place place = {curve->line, records->road.id, curve->s, 0};
  double gap = norm2(start.position.x - end.position.x, start.position.y - end.position.y);
  if (gap > GAP_LIMIT)
    report(records->reporter, GEOMETRY_GAP, place, "The reference line jumps by %.3f m at s = %.3f.", gap, curve->s);
  if (norm2(start.direction.x - end.direction.x, start.direction.y - end.direction.y) > KINK_LIMIT) {
    Vec2 turn = rotate2(start.direction, (Vec2){end.direction.x, -end.direction.y});
    report(records->reporter, GEOMETRY_KINK, place, "The reference line has a kink of %.1f degrees at s = %.3f.",
           fabs(atan2(turn.y, turn.x)) * 180 / PI, curve->s);
  }
}

static void check_curves(Records *records) {
  Road *road = &records->road;
  const Curve *curves = &records->map->curves.items[road->curves.first], *last = &curves[road->curves.count - 1];
  double end = last->s + last->length;
  if (road->length <= 0) {
    road->length = greater(end, last->length);
    report(records->reporter, LENGTH_MISMATCH, (Place){road->line, road->id, 0, 0},
           "The road has no positive length. That of its geometry, %.3f m, is used.", road->length);
  } else if (fabs(end - road->length) > GAP_LIMIT || curves->s > GAP_LIMIT) {
    report(records->reporter, LENGTH_MISMATCH, (Place){road->line, road->id, end, 0},
           "The road is %.3f m long, but its geometry runs from s = %.3f to %.3f. The length is used.", road->length,
           curves->s, end);
  }
  for (const Curve *curve = curves; curve <= last; curve++) {
    if (curve > curves) check_joint(records, curve - 1, curve);
    if (curve->kind == CURVE_PARAM_POLY3 && fabs(curve->stretch - 1) > STRETCH_LIMIT &&
        fabs(curve->stretch - 1) * curve->length > GAP_LIMIT) {
      report(records->reporter, LENGTH_MISMATCH, (Place){curve->line, road->id, curve->s, 0},
             "<paramPoly3> is declared %.3f m long, but measures %.3f m. Its s is stretched to fit.", curve->length,
             curve->length * curve->stretch);
    }
  }
}

static void check_length_limits(Records *records) {
  const Road *road = &records->road;
  const xodr_limits *limits = &records->map->limits;
  records->network_length += road->length;
  if (road->length > limits->road_length) {
    fail(records->error, "limit-road-length", road->line,
         "Road \"%.60s\" is %g m long. The limit \"roadLength\" is %g m.", map_text(records->map, road->id),
         road->length, limits->road_length);
  } else if (records->network_length > limits->network_length) {
    fail(records->error, "limit-network-length", road->line,
         "The roads add up to more than %g m, which is the limit \"networkLength\".", limits->network_length);
  }
}

static void drop_road(Records *records, Place place) {
  Map *map = records->map;
  report(records->reporter, MISSING_GEOMETRY, place,
         "The road has no geometry with a length. It is skipped, with everything on it.");
  map->objects.count = records->first_object;
  map->object_uses.count = records->first_object_use;
  map->signals.count = records->first_signal;
  map->signal_uses.count = records->road.signal_uses.first;
}

static void classify_objects(Records *records) {
  Map *map = records->map;
  FOR_RANGE(i, SINCE(map->objects, records->first_object)) {
    // Bridges and tunnels have their kind from their element.
    if (map->objects.items[i].kind < OBJECT_BRIDGE) classify_object(records->error, map, &map->objects.items[i]);
  }
}

static void compile_road(Records *records, Place place) {
  Map *map = records->map;
  Road *road = &records->road;
  CLOSE_RANGE(road->curves, map->curves);
  if (!road->curves.count) {
    drop_road(records, place);
    return;
  }
  SORT_RECORDS(records->error, map->curves, road->curves);
  check_curves(records);
  check_length_limits(records);
  compile_profiles(records, place);
  CLOSE_RANGE(road->road_types, map->road_types);
  SORT_RECORDS(records->error, map->road_types, road->road_types);
  CLOSE_RANGE(road->signal_uses, map->signal_uses);
  SORT_RECORDS(records->error, map->signal_uses, road->signal_uses);
  compile_sections(records);
  classify_objects(records);
  PUSH(records->error, map->roads, *road);
}

const RecordSink ROAD_COMPILER = {compile_curve, compile_lane, compile_layer, compile_road};
