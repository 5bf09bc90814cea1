// Reads <signals> with their boards, and the validity and references that objects share with them.
#include "parse/reader.h"

void read_validity(Reader *reader) {
  // The standard's own example of a board has "from" and "to".
  int32_t from = integer_attribute(reader, spelling(reader, N_fromLane, N_from), 0);
  int32_t to = integer_attribute(reader, spelling(reader, N_toLane, N_to), 0);
  bool is_temporary = layer_attribute(reader, N_layer) == LAYER_TEMPORARY;
  PUSH(reader->error, reader->map->validities, (Validity){from < to ? from : to, from < to ? to : from, is_temporary});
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
  use->orientation = sign_attribute(reader, N_orientation);
}

static void close_signal_reference(Reader *reader) {
  CLOSE_RANGE(reader->use.validities, reader->map->validities);
  PUSH(reader->error, reader->map->signal_uses, reader->use);
}

// A signal is in the map from its start on, so that a board comes before its signs.
static Signal *open_one(const Reader *reader) { return &reader->map->signals.items[reader->signal]; }

static void read_tilt(Reader *reader, Mount *mount, Name heading) {
  mount->z_offset = number_attribute(reader, N_zOffset, 0);
  mount->heading = number_attribute(reader, heading, 0);
  mount->pitch = number_attribute(reader, N_pitch, 0);
  mount->roll = number_attribute(reader, N_roll, 0);
}

// Reads what a <signal> and a <sign> have in common. Both apply at the place of the open use.
static void add_signal(Reader *reader, uint32_t board) {
  const Use *use = &reader->use;
  Signal signal = {.road = use->road,
                   .line = reader->line,
                   .s = use->s,
                   .t = use->t,
                   .orientation = use->orientation,
                   .board = board};
  signal.id = trimmed_attribute(reader, N_id);
  signal.name = text_attribute(reader, N_name);
  signal.country = trimmed_attribute(reader, spelling(reader, N_country, N_Country));
  signal.revision = trimmed_attribute(reader, N_countryRevision);
  signal.type = trimmed_attribute(reader, N_type);
  signal.subtype = trimmed_attribute(reader, spelling(reader, N_subtype, N_subType));
  signal.unit = trimmed_attribute(reader, N_unit);
  signal.text = text_attribute(reader, N_text);
  signal.value = number_attribute(reader, N_value, NAN);
  signal.length = size_attribute(reader, N_length);
  signal.width = size_attribute(reader, N_width);
  signal.height = size_attribute(reader, N_height);
  signal.is_dynamic = flag_attribute(reader, N_dynamic, false);
  signal.is_invalidated = flag_attribute(reader, N_invalidated, false);
  signal.is_temporary = flag_attribute(reader, N_temporary, false);
  read_tilt(reader, &signal.mount, N_hOffset);
  if (board != NONE) {
    signal.mount.v = number_attribute(reader, N_v, 0);
    signal.mount.z = number_attribute(reader, N_z, 0);
    if (attribute(reader, N_orientation).length) signal.orientation = sign_attribute(reader, N_orientation);
  }
  reader->signal = reader->map->signals.count;
  PUSH(reader->error, reader->map->signals, signal);
}

static void open_signal(Reader *reader) {
  open_use(reader);
  add_signal(reader, NONE);
}

// A sign takes from its board whatever it does not say itself.
static void inherit(Signal *sign, const Signal *board) {
  if (!sign->validities.count) sign->validities = board->validities;
  if (!sign->country) sign->country = board->country;
  if (!sign->revision) sign->revision = board->revision;
  sign->is_invalidated = sign->is_invalidated || board->is_invalidated;
  sign->is_temporary = sign->is_temporary || board->is_temporary;
}

static void close_signal(Reader *reader) {
  Map *map = reader->map;
  FOR_RANGE(i, SINCE(map->signals, reader->signal)) {
    Signal *signal = &map->signals.items[i];
    if (signal->board != NONE) inherit(signal, open_one(reader));
    PUSH(reader->error, map->signal_uses,
         (Use){signal->s, signal->t, signal->id, signal->road, signal->line, i, .orientation = signal->orientation,
               .validities = signal->validities});
  }
}

static void open_sign(Reader *reader) { add_signal(reader, reader->signal); }
static void close_sign(Reader *reader) { reader->signal = open_one(reader)->board; }

static void read_signal_validity(Reader *reader) {
  if (extend_list(reader, &open_one(reader)->validities, reader->map->validities.count)) read_validity(reader);
}

static void read_reference(Reader *reader) {
  static const char *const KINDS[] = {"signal", "object", NULL};
  if (!extend_list(reader, &open_one(reader)->references, reader->map->references.count)) return;
  Reference reference = {.id = trimmed_attribute(reader, N_elementId), .line = reader->line};
  reference.element_type = word_attribute(reader, N_elementType, KINDS);
  reference.type = text_attribute(reader, N_type);
  PUSH(reader->error, reader->map->references, reference);
}

static void read_dependency(Reader *reader) {
  if (!extend_list(reader, &open_one(reader)->dependencies, reader->map->dependencies.count)) return;
  Reference dependency = {.id = trimmed_attribute(reader, N_id), .line = reader->line};
  dependency.type = text_attribute(reader, N_type);
  PUSH(reader->error, reader->map->dependencies, dependency);
}

static void read_position_road(Reader *reader) {
  Mount *mount = &open_one(reader)->mount;
  mount->kind = MOUNT_ROAD;
  mount->road_id = trimmed_attribute(reader, N_roadId);
  mount->s = required_attribute(reader, N_s);
  mount->t = required_attribute(reader, N_t);
  read_tilt(reader, mount, N_hOffset);
}

static void read_position_inertial(Reader *reader) {
  Mount *mount = &open_one(reader)->mount;
  mount->kind = MOUNT_INERTIAL;
  mount->position.x = required_attribute(reader, N_x);
  mount->position.y = required_attribute(reader, N_y);
  mount->position.z = required_attribute(reader, N_z);
  read_tilt(reader, mount, N_hdg);
}

static void open_semantics(Reader *reader) { reader->semantics = &open_one(reader)->semantics; }

// Reads a <vmsBoard> or a <displayArea>.
static void read_display(Reader *reader) {
  if (!extend_list(reader, &open_one(reader)->displays, reader->map->displays.count)) return;
  Display display = {trimmed_attribute(reader, N_displayType), reader->element == N_displayArea};
  display.index = number_attribute(reader, N_index, NAN);
  display.v = number_attribute(reader, N_v, 0);
  display.z = number_attribute(reader, N_z, 0);
  display.width = size_attribute(reader, display.is_area ? N_width : N_displayWidth);
  display.height = size_attribute(reader, display.is_area ? N_height : N_displayHeight);
  PUSH(reader->error, reader->map->displays, display);
}

// A board's own children count as those of its signal. The standard's example calls a dependency <signalDependency>.
// clang-format off
#define LINK_RULES \
  {N_validity, read_signal_validity}, {N_reference, read_reference}, {N_dependency, read_dependency}, \
  {N_signalDependency, read_dependency}
#define SIGN_RULES \
  LINK_RULES, {N_positionRoad, read_position_road}, {N_positionInertial, read_position_inertial}, \
  {N_semantics, open_semantics, SEMANTICS_RULES}
// clang-format on

const Rule VALIDITY_RULES[] = {{N_validity, read_validity}, {NO_NAME}};
static const Rule BOARD_SIGN_RULES[] = {SIGN_RULES, {NO_NAME}};
static const Rule STATIC_BOARD_RULES[] = {{N_sign, open_sign, BOARD_SIGN_RULES, close_sign}, LINK_RULES, {NO_NAME}};
static const Rule VMS_BOARD_RULES[] = {{N_displayArea, read_display}, LINK_RULES, {NO_NAME}};
static const Rule SIGNAL_RULES[] = {
    SIGN_RULES,
    {N_staticBoard, NULL, STATIC_BOARD_RULES},
    {N_vmsBoard, read_display, VMS_BOARD_RULES},
    {NO_NAME},
};
const Rule SIGNALS_RULES[] = {
    {N_signal, open_signal, SIGNAL_RULES, close_signal},
    {N_signalReference, open_use, VALIDITY_RULES, close_signal_reference},
    {NO_NAME},
};
