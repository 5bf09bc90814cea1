#include "parse/assemble.h"

#define GAP_LIMIT 0.01 // metres between geometries before it is reported
#define KINK_LIMIT 0.01 // radians
#define MAX_ELEVATION 1e6
#define MAX_BANKING 1.55 // radians; upright would have no width in plan

Extremes tame_profile(Reader *reader, Cubics *cubics, Range profile, ProfileCheck check) {
  Extremes all = {INFINITY, -INFINITY, check.from};
  uint32_t first = FIND_RECORD(*cubics, profile, check.from);
  if (first == NONE) first = profile.first;
  for (uint32_t i = first; i < range_end(profile) && (i == first || cubics->items[i].s <= check.to); i++) {
    Cubic *piece = &cubics->items[i];
    double from = greater(piece->s, check.from),
           to = i + 1 < range_end(profile) ? lesser(piece[1].s, check.to) : check.to;
    Extremes own = cubic_extremes(piece, from, greater(to, from));
    if (!(greater(own.max, -own.min) <= check.bound)) {
      report(reader->reporter, VALUE_OUT_OF_RANGE, (Place){check.line, reader->road.id, from, 0},
             "<%s> from s = %g reaches %g, beyond the %g that is accepted. It is held constant.", check.element, from,
             own.max > -own.min ? own.max : own.min, check.bound);
      *piece = (Cubic){.s = piece->s, .a = fabs(piece->a) <= check.bound ? piece->a : 0};
      own = (Extremes){piece->a, piece->a, from};
    }
    if (own.min < all.min) all.s_of_min = own.s_of_min;
    all = (Extremes){lesser(own.min, all.min), greater(own.max, all.max), all.s_of_min};
  }
  return all;
}

static void assemble_profile(Reader *reader, Cubics *cubics, Range *profile, const char *element, double bound) {
  CLOSE_RANGE(*profile, *cubics);
  SORT_RECORDS(reader->error, *cubics, *profile);
  *profile = profile_compact(cubics, *profile);
  Extremes extremes =
      tame_profile(reader, cubics, *profile, (ProfileCheck){element, bound, reader->road.line, 0, reader->road.length});
  if (extremes.min == 0 && extremes.max == 0) {
    cubics->count = profile->first;
    profile->count = 0;
  }
}

static void assemble_shapes(Reader *reader) {
  Map *map = reader->map;
  const struct ShapeRecord *records = reader->shape_records.items;
  uint32_t count = reader->shape_records.count, first_shape = map->shapes.count;
  bool is_flat = true; // RoadRunner writes thousands of records that are all zero
  for (uint32_t i = 0; i < count; i++) {
    const Cubic *piece = &records[i].piece;
    is_flat = is_flat && piece->a == 0 && piece->b == 0 && piece->c == 0 && piece->d == 0;
  }
  if (is_flat) return;
  SORT_RECORDS(reader->error, reader->shape_records, SINCE(reader->shape_records, 0));
  for (uint32_t i = 0; i < count;) {
    Shape shape = {records[i].s, {map->shape_pieces.count, 0}};
    for (; i < count && records[i].s - shape.s < 1e-6; i++) PUSH(reader->error, map->shape_pieces, records[i].piece);
    CLOSE_RANGE(shape.shape_pieces, map->shape_pieces);
    SORT_RECORDS(reader->error, map->shape_pieces, shape.shape_pieces);
    PUSH(reader->error, map->shapes, shape);
  }
  reader->road.shapes = SINCE(map->shapes, first_shape);
}

static void check_joint(Reader *reader, const Curve *before, const Curve *curve) {
  Pose end = curve_pose(before, &reader->map->knots, curve->s),
       start = curve_pose(curve, &reader->map->knots, curve->s);
  Place place = {curve->line, reader->road.id, curve->s, 0};
  double gap = norm2(start.position.x - end.position.x, start.position.y - end.position.y);
  if (gap > GAP_LIMIT)
    report(reader->reporter, GEOMETRY_GAP, place, "The reference line jumps by %.3f m at s = %.3f.", gap, curve->s);
  if (norm2(start.direction.x - end.direction.x, start.direction.y - end.direction.y) > KINK_LIMIT) {
    Vec2 turn = rotate2(start.direction, (Vec2){end.direction.x, -end.direction.y});
    report(reader->reporter, GEOMETRY_KINK, place, "The reference line has a kink of %.1f degrees at s = %.3f.",
           fabs(atan2(turn.y, turn.x)) * 180 / PI, curve->s);
  }
}

static void check_curves(Reader *reader) {
  Road *road = &reader->road;
  const Curve *curves = &reader->map->curves.items[road->curves.first], *last = &curves[road->curves.count - 1];
  double end = last->s + last->length;
  if (road->length <= 0) {
    road->length = greater(end, last->length);
    report(reader->reporter, LENGTH_MISMATCH, (Place){road->line, road->id, 0, 0},
           "The road has no positive length. That of its geometry, %.3f m, is used.", road->length);
  } else if (fabs(end - road->length) > GAP_LIMIT || curves->s > GAP_LIMIT) {
    report(reader->reporter, LENGTH_MISMATCH, (Place){road->line, road->id, end, 0},
           "The road is %.3f m long, but its geometry runs from s = %.3f to %.3f. The length is used.", road->length,
           curves->s, end);
  }
  for (const Curve *curve = curves; curve <= last; curve++) {
    if (curve > curves) check_joint(reader, curve - 1, curve);
    if (curve->kind == CURVE_PARAM_POLY3 && fabs(curve->stretch - 1) > 0.01 &&
        fabs(curve->stretch - 1) * curve->length > GAP_LIMIT) {
      report(reader->reporter, LENGTH_MISMATCH, (Place){curve->line, road->id, curve->s, 0},
             "<paramPoly3> is declared %.3f m long, but measures %.3f m. Its s is stretched to fit.", curve->length,
             curve->length * curve->stretch);
    }
  }
}

static void check_length_limits(Reader *reader) {
  const Road *road = &reader->road;
  const xodr_limits *limits = &reader->map->limits;
  reader->network_length += road->length;
  if (road->length > limits->road_length) {
    fail(reader->error, "limit-road-length", road->line,
         "Road \"%.60s\" is %g m long. The limit \"roadLength\" is %g m.", map_text(reader->map, road->id),
         road->length, limits->road_length);
  } else if (reader->network_length > limits->network_length) {
    fail(reader->error, "limit-network-length", road->line,
         "The roads add up to more than %g m, which is the limit \"networkLength\".", limits->network_length);
  }
}

static void drop_road(Reader *reader) {
  Map *map = reader->map;
  report(reader->reporter, MISSING_GEOMETRY, here(reader),
         "The road has no geometry with a length. It is skipped, with everything on it.");
  map->objects.count = reader->first_object;
  map->object_uses.count = reader->first_object_use;
  map->signals.count = reader->first_signal;
  map->signal_uses.count = reader->road.signal_uses.first;
}

void assemble_road(Reader *reader) {
  Map *map = reader->map;
  Road *road = &reader->road;
  CLOSE_RANGE(road->curves, map->curves);
  if (!road->curves.count) {
    drop_road(reader);
    return;
  }
  SORT_RECORDS(reader->error, map->curves, road->curves);
  check_curves(reader);
  check_length_limits(reader);
  assemble_profile(reader, &map->elevations, &road->elevations, "elevation", MAX_ELEVATION);
  assemble_profile(reader, &map->superelevations, &road->superelevations, "superelevation", MAX_BANKING);
  for (int side = RIGHT; side <= LEFT; side++)
    assemble_profile(reader, &map->crossfalls[side], &road->crossfalls[side], "crossfall", MAX_BANKING);
  assemble_shapes(reader);
  if (road->strip_surface != NONE && (road->shapes.count || road->superelevations.count)) {
    report(reader->reporter, CONFLICTING_RECORDS, here(reader),
           "The road has a <crossSectionSurface>, so its shape and superelevation are ignored.");
    road->shapes.count = road->superelevations.count = 0;
  }
  CLOSE_RANGE(road->road_types, map->road_types);
  SORT_RECORDS(reader->error, map->road_types, road->road_types);
  CLOSE_RANGE(road->signal_uses, map->signal_uses);
  SORT_RECORDS(reader->error, map->signal_uses, road->signal_uses);
  assemble_lanes(reader);
  PUSH(reader->error, map->roads, *road);
}
