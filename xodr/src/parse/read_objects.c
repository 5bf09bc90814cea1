// Reads <objects>: objects with their repeats, outlines and markings, and bridges and tunnels.
#include "model/vocabulary.h"
#include "parse/reader.h"

// A curved edge that is shorter than this, in metres, is taken as straight.
#define MIN_CURVED_EDGE 1e-6
// A curved edge gets this many steps for each half turn, which is one in ten degrees, and for at most a whole turn.
enum { STEPS_PER_HALF_TURN = 18, MAX_HALF_TURNS = 2 };

// Reads a bridge or a tunnel, or the attributes that an object has in common with them.
static void open_structure(Reader *reader) {
  const Map *map = reader->map;
  Object *object = &reader->object;
  *object = (Object){
      .road = map->roads.count,
      .line = reader->line,
      .face = NONE,
      .width = NAN,
      .height = NAN,
      .radius = NAN,
      .validities = {map->validities.count, 0},
      .repeats = {map->repeats.count, 0},
      .outlines = {map->outlines.count, 0},
      .markings = {map->markings.count, 0},
  };
  object->s = position_attribute(reader, N_s, 0);
  object->id = trimmed_attribute(reader, N_id);
  object->name = text_attribute(reader, N_name);
  object->length = size_attribute(reader, N_length);
  if (reader->element == N_object) return;
  object->kind = reader->element == N_bridge ? OBJECT_BRIDGE : OBJECT_TUNNEL;
  object->type = text_intern(reader->error, &reader->map->texts, slice_of(element_name(reader)));
  object->subtype = trimmed_attribute(reader, N_type);
}

static void open_object(Reader *reader) {
  Object *object = &reader->object;
  open_structure(reader);
  object->type = word_attribute(reader, N_type, OBJECT_TYPES);
  object->subtype = trimmed_attribute(reader, N_subtype);
  object->t = required_attribute(reader, N_t);
  object->z_offset = number_attribute(reader, N_zOffset, 0);
  object->heading = number_attribute(reader, N_hdg, 0);
  object->pitch = number_attribute(reader, N_pitch, 0);
  object->roll = number_attribute(reader, N_roll, 0);
  object->width = size_attribute(reader, N_width);
  object->height = size_attribute(reader, N_height);
  object->radius = size_attribute(reader, N_radius);
  object->orientation = orientation_attribute(reader);
  object->is_dynamic = flag_attribute(reader, N_dynamic, false);
  object->follows_surface = flag_attribute(reader, N_perpToRoad, false);
}

static void close_object(Reader *reader) {
  Map *map = reader->map;
  Object *object = &reader->object;
  CLOSE_RANGE(object->validities, map->validities);
  CLOSE_RANGE(object->repeats, map->repeats);
  CLOSE_RANGE(object->outlines, map->outlines);
  CLOSE_RANGE(object->markings, map->markings);
  PUSH(reader->error, map->objects, *object);
}

static void close_object_reference(Reader *reader) {
  CLOSE_RANGE(reader->use.validities, reader->map->validities);
  PUSH(reader->error, reader->map->object_uses, reader->use);
}

static Ramp read_ramp(Reader *reader, double (*read)(Reader *, Name), Name start, Name end) {
  double first = read(reader, start);
  return (Ramp){first, read(reader, end)};
}

static double optional_attribute(Reader *reader, Name name) { return number_attribute(reader, name, NAN); }

static void read_repeat(Reader *reader) {
  static const Name T_TERMS[] = {N_bT, N_cT, N_dT};
  Repeat repeat = {.s = number_attribute(reader, N_s, reader->object.s)};
  repeat.length = greater(required_attribute(reader, N_length), 0);
  repeat.distance = greater(number_attribute(reader, N_distance, 0), 0);
  repeat.t = read_ramp(reader, optional_attribute, N_tStart, N_tEnd);
  repeat.z_offset = read_ramp(reader, optional_attribute, N_zOffsetStart, N_zOffsetEnd);
  repeat.width = read_ramp(reader, size_attribute, N_widthStart, N_widthEnd);
  repeat.height = read_ramp(reader, size_attribute, N_heightStart, N_heightEnd);
  repeat.object_length = read_ramp(reader, size_attribute, N_lengthStart, N_lengthEnd);
  repeat.radius = read_ramp(reader, size_attribute, N_radiusStart, N_radiusEnd);
  repeat.is_detached = flag_attribute(reader, N_detachFromReferenceLine, false);
  for (size_t i = 0; i < LENGTH_OF(T_TERMS); i++) {
    repeat.has_t_terms = repeat.has_t_terms || attribute(reader, T_TERMS[i]).length;
    repeat.t_terms[i] = number_attribute(reader, T_TERMS[i], 0);
  }
  double on_road = reader->records.road.length > 0 ? lesser(repeat.length, reader->records.road.length) : repeat.length;
  reader->repeat_count += repeat.distance > 0 ? on_road / repeat.distance + 1 : 1;
  if (reader->repeat_count > reader->map->limits.repeats) {
    fail(reader->error, "limit-repeats", reader->line,
         "With this <repeat>, objects are repeated more than %.0f times, which is the limit \"repeats\".",
         reader->map->limits.repeats);
  }
  PUSH(reader->error, reader->map->repeats, repeat);
}

static void open_outline(Reader *reader) {
  reader->in_outline = true;
  reader->outline =
      (Outline){.corners = {reader->map->corners.count, 0}, .fill = trimmed_attribute(reader, N_fillType)};
  reader->outline.is_closed = flag_attribute(reader, N_closed, true);
  reader->outline.is_outer = flag_attribute(reader, N_outer, true);
}

static void close_outline(Reader *reader) {
  Outline *outline = &reader->outline;
  reader->in_outline = false;
  CLOSE_RANGE(outline->corners, reader->map->corners);
  if (outline->corners.count == 1 || outline->corners.count > MAX_OUTLINE_CORNERS) {
    report(reader->reporter, INVALID_OUTLINE, here(reader),
           "<outline> has %u corners, where 2 to %d are accepted. It is skipped.", outline->corners.count,
           MAX_OUTLINE_CORNERS);
  } else if (outline->corners.count) {
    PUSH(reader->error, reader->map->outlines, *outline);
  }
}

static Corner corner_attributes(Reader *reader) {
  bool is_local = reader->element != N_cornerRoad;
  Corner corner = {.is_local = is_local,
                   .along = is_local ? required_attribute(reader, N_u) : position_attribute(reader, N_s, 0)};
  corner.across = required_attribute(reader, is_local ? N_v : N_t);
  corner.up = number_attribute(reader, is_local ? N_z : N_dz, 0);
  corner.height = size_attribute(reader, N_height);
  corner.id = integer_attribute(reader, N_id, -1);
  return corner;
}

static void read_corner(Reader *reader) { PUSH(reader->error, reader->map->corners, corner_attributes(reader)); }

static void open_local_curve(Reader *reader) {
  reader->corner = corner_attributes(reader);
  double heading = number_attribute(reader, N_hdg, 0);
  reader->curve =
      (Curve){.start = {reader->corner.along, reader->corner.across}, .direction = {cos(heading), sin(heading)}};
  reader->curve.length = or_else(size_attribute(reader, N_length), 0);
}

// A curved edge becomes a row of corners, of which only the first has the id.
static void close_local_curve(Reader *reader) {
  Curve *curve = &reader->curve;
  Corner corner = reader->corner;
  if (curve->length < MIN_CURVED_EDGE || !curve_prepare(reader->error, curve, &reader->map->knots))
    curve->kind = CURVE_LINE;
  int steps =
      curve->kind == CURVE_LINE
          ? 1
          : STEPS_PER_HALF_TURN * (int)clamp(ceil(curve_max_curvature(curve) * curve->length / PI), 1, MAX_HALF_TURNS);
  for (int step = 0; step <= steps; step++, corner.id = -1) {
    Vec2 position = curve_pose(curve, &reader->map->knots, curve->length * step / steps).position;
    corner.along = position.x;
    corner.across = position.y;
    PUSH(reader->error, reader->map->corners, corner);
  }
}

static void open_marking(Reader *reader) {
  static const char *const SIDES[] = {"left", "right", "front", "rear", NULL};
  Marking *marking = &reader->marking;
  *marking = (Marking){.corner_ids = {reader->map->corner_ids.count, 0},
                       .outline = reader->in_outline ? reader->map->outlines.count : NONE};
  marking->side = (uint8_t)enum_attribute(reader, N_side, SIDES, SIDE_NONE);
  marking->color = color_attribute(reader, N_color, COLOR_WHITE);
  marking->width = or_else(size_attribute(reader, N_width), 0);
  marking->line_length = or_else(size_attribute(reader, N_lineLength), 0);
  marking->space_length = or_else(size_attribute(reader, N_spaceLength), 0);
  marking->start_offset = number_attribute(reader, N_startOffset, 0);
  marking->stop_offset = number_attribute(reader, N_stopOffset, 0);
}

static void close_marking(Reader *reader) {
  CLOSE_RANGE(reader->marking.corner_ids, reader->map->corner_ids);
  PUSH(reader->error, reader->map->markings, reader->marking);
}

static void read_corner_reference(Reader *reader) {
  PUSH(reader->error, reader->map->corner_ids, integer_attribute(reader, N_id, -1));
}
static void open_parking_space(Reader *reader) { reader->object.parking_access = trimmed_attribute(reader, N_access); }
static void read_material(Reader *reader) {
  reader->object.color = color_attribute(reader, N_roadMarkColor, reader->object.color);
}

static const Rule MARKING_RULES[] = {{N_cornerReference, read_corner_reference}, {NO_NAME}};
static const Rule MARKINGS_RULES[] = {{N_marking, open_marking, MARKING_RULES, close_marking}, {NO_NAME}};
static const Rule OUTLINE_RULES[] = {
    {N_cornerLocal, read_corner},
    {N_cornerRoad, read_corner},
    {N_curveLocal, open_local_curve, CURVE_RULES, close_local_curve},
    {N_markings, NULL, MARKINGS_RULES},
    {NO_NAME},
};
static const Rule OUTLINES_RULES[] = {{N_outline, open_outline, OUTLINE_RULES, close_outline}, {NO_NAME}};
static const Rule OBJECT_RULES[] = {
    {N_outline, open_outline, OUTLINE_RULES, close_outline},
    {N_outlines, NULL, OUTLINES_RULES},
    {N_repeat, read_repeat},
    {N_validity, read_validity},
    {N_markings, NULL, MARKINGS_RULES},
    {N_parkingSpace, open_parking_space, MARKINGS_RULES},
    {N_material, read_material},
    {NO_NAME},
};
const Rule OBJECTS_RULES[] = {
    {N_object, open_object, OBJECT_RULES, close_object},
    {N_objectReference, open_use, VALIDITY_RULES, close_object_reference},
    {N_bridge, open_structure, VALIDITY_RULES, close_object},
    {N_tunnel, open_structure, VALIDITY_RULES, close_object},
    {NO_NAME},
};
