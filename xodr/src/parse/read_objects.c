// Reads <objects>: objects with their repeats, and bridges and tunnels.
#include "model/vocabulary.h"
#include "parse/reader.h"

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
      .valid_length = NAN,
      .polylines = {map->polylines.count, 0},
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
  object->orientation = sign_attribute(reader, N_orientation);
  object->valid_length = size_attribute(reader, N_validLength);
  object->is_invalidated = flag_attribute(reader, N_invalidated, false);
  object->is_temporary = flag_attribute(reader, N_temporary, false);
  object->is_dynamic = flag_attribute(reader, N_dynamic, false);
  object->follows_surface = flag_attribute(reader, N_perpToRoad, false);
}

static void close_object(Reader *reader) {
  Map *map = reader->map;
  Object *object = &reader->object;
  CLOSE_RANGE(object->validities, map->validities);
  CLOSE_RANGE(object->repeats, map->repeats);
  CLOSE_RANGE(object->outlines, map->outlines);
  CLOSE_RANGE(object->polylines, map->polylines);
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

static void open_parking_space(Reader *reader) { reader->object.parking_access = trimmed_attribute(reader, N_access); }
static void read_material(Reader *reader) {
  reader->object.color = color_attribute(reader, N_roadMarkColor, reader->object.color);
}

static const Rule OBJECT_RULES[] = {
    {N_outline, open_outline, OUTLINE_RULES, close_outline},
    {N_outlines, NULL, OUTLINES_RULES},
    {N_repeat, read_repeat},
    {N_validity, read_validity},
    {N_markings, NULL, MARKINGS_RULES},
    {N_parkingSpace, open_parking_space, MARKINGS_RULES},
    {N_material, read_material},
    {N_borders, NULL, BORDERS_RULES},
    {N_skeleton, NULL, SKELETON_RULES},
    {NO_NAME},
};
const Rule OBJECTS_RULES[] = {
    {N_object, open_object, OBJECT_RULES, close_object},
    {N_objectReference, open_use, VALIDITY_RULES, close_object_reference},
    {N_bridge, open_structure, VALIDITY_RULES, close_object},
    {N_tunnel, open_structure, VALIDITY_RULES, close_object},
    {NO_NAME},
};
