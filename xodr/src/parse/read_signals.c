// Reads <signals>, and the validity and references that objects share with them.
#include "parse/reader.h"

int8_t orientation_attribute(Reader *reader) {
  static const char *const WORDS[] = {"none", "+", "-", NULL};
  static const int8_t SIGNS[] = {0, 1, -1};
  return SIGNS[enum_attribute(reader, N_orientation, WORDS, 0)];
}

void read_validity(Reader *reader) {
  int32_t from = integer_attribute(reader, N_fromLane, 0), to = integer_attribute(reader, N_toLane, 0);
  PUSH(reader->error, reader->map->validities, from <= to ? (Validity){from, to} : (Validity){to, from});
}

void open_use(Reader *reader) {
  Use *use = &reader->use;
  *use = (Use){.s = position_attribute(reader, N_s, 0),
               .road = reader->map->roads.count,
               .line = reader->line,
               .target = NONE,
               .is_reference = true,
               .validities = {reader->map->validities.count, 0}};
  use->t = number_attribute(reader, N_t, 0);
  use->id = trimmed_attribute(reader, N_id);
  use->orientation = orientation_attribute(reader);
}

static void close_signal_reference(Reader *reader) {
  CLOSE_RANGE(reader->use.validities, reader->map->validities);
  PUSH(reader->error, reader->map->signal_uses, reader->use);
}

static void read_tilt(Reader *reader, Name heading) {
  Mount *mount = &reader->signal.mount;
  mount->z_offset = number_attribute(reader, N_zOffset, 0);
  mount->heading = number_attribute(reader, heading, 0);
  mount->pitch = number_attribute(reader, N_pitch, 0);
  mount->roll = number_attribute(reader, N_roll, 0);
}

static void open_signal(Reader *reader) {
  Map *map = reader->map;
  Signal *signal = &reader->signal;
  open_use(reader);
  const Use *use = &reader->use;
  *signal = (Signal){.id = use->id,
                     .road = use->road,
                     .line = use->line,
                     .s = use->s,
                     .t = use->t,
                     .orientation = use->orientation,
                     .mount = {.s = use->s, .t = use->t},
                     .references = {map->references.count, 0},
                     .dependencies = {map->dependencies.count, 0}};
  signal->name = text_attribute(reader, N_name);
  signal->country = trimmed_attribute(reader, N_country);
  signal->type = trimmed_attribute(reader, N_type);
  signal->subtype = trimmed_attribute(reader, N_subtype);
  signal->unit = trimmed_attribute(reader, N_unit);
  signal->text = text_attribute(reader, N_text);
  signal->value = number_attribute(reader, N_value, NAN);
  signal->width = size_attribute(reader, N_width);
  signal->height = size_attribute(reader, N_height);
  signal->is_dynamic = flag_attribute(reader, N_dynamic, false);
  signal->is_invalidated = flag_attribute(reader, N_invalidated, false);
  read_tilt(reader, N_hOffset);
}

static void close_signal(Reader *reader) {
  Map *map = reader->map;
  Signal *signal = &reader->signal;
  reader->use.is_reference = false;
  reader->use.target = map->signals.count;
  close_signal_reference(reader);
  signal->validities = reader->use.validities;
  CLOSE_RANGE(signal->references, map->references);
  CLOSE_RANGE(signal->dependencies, map->dependencies);
  PUSH(reader->error, map->signals, *signal);
}

static void read_reference(Reader *reader) {
  static const char *const KINDS[] = {"signal", "object", NULL};
  Reference reference = {.id = trimmed_attribute(reader, N_elementId), .line = reader->line};
  reference.element_type = word_attribute(reader, N_elementType, KINDS);
  reference.type = text_attribute(reader, N_type);
  PUSH(reader->error, reader->map->references, reference);
}

static void read_dependency(Reader *reader) {
  Reference dependency = {.id = trimmed_attribute(reader, N_id), .line = reader->line};
  dependency.type = text_attribute(reader, N_type);
  PUSH(reader->error, reader->map->dependencies, dependency);
}

static void read_position_road(Reader *reader) {
  Mount *mount = &reader->signal.mount;
  mount->kind = MOUNT_ROAD;
  mount->road_id = trimmed_attribute(reader, N_roadId);
  mount->s = required_attribute(reader, N_s);
  mount->t = required_attribute(reader, N_t);
  read_tilt(reader, N_hOffset);
}

static void read_position_inertial(Reader *reader) {
  Mount *mount = &reader->signal.mount;
  mount->kind = MOUNT_INERTIAL;
  mount->position.x = required_attribute(reader, N_x);
  mount->position.y = required_attribute(reader, N_y);
  mount->position.z = required_attribute(reader, N_z);
  read_tilt(reader, N_hdg);
}

const Rule VALIDITY_RULES[] = {{N_validity, read_validity}, {NO_NAME}};
static const Rule SIGNAL_RULES[] = {
    {N_validity, read_validity},
    {N_reference, read_reference},
    {N_dependency, read_dependency},
    {N_positionRoad, read_position_road},
    {N_positionInertial, read_position_inertial},
    {NO_NAME},
};
const Rule SIGNALS_RULES[] = {
    {N_signal, open_signal, SIGNAL_RULES, close_signal},
    {N_signalReference, open_use, VALIDITY_RULES, close_signal_reference},
    {NO_NAME},
};
