// Reads <semantics>, which signals and the header's regulations share. The catalogue says what they mean.
#include "parse/reader.h"

// A signal or a regulation has no more semantics than this.
enum { MAX_SEMANTICS = 64 };

static void open_semantic(Reader *reader) {
  Map *map = reader->map;
  if (reader->semantics->count == MAX_SEMANTICS)
    fail(reader->error, "limit-signs", reader->line, "<semantics> has more than %d children.", MAX_SEMANTICS);
  if (!extend_list(reader, reader->semantics, map->semantics.count)) return;
  Semantic semantic = {text_intern(reader->error, &map->texts, slice_of(element_name(reader)))};
  semantic.type = trimmed_attribute(reader, N_type);
  semantic.unit = trimmed_attribute(reader, N_unit);
  semantic.value = number_attribute(reader, N_value, NAN);
  PUSH(reader->error, map->semantics, semantic);
}

static void add_participant(Reader *reader, Slice category) {
  static const struct {
    const char *word;
    uint16_t users;
  } CATEGORIES[] = {
      {"car", CARS},
      {"van", DELIVERY},
      {"heavyTruck", TRUCKS},
      {"truck", TRUCKS},
      {"semiTractor", TRUCKS},
      {"semiTrailer", TRUCKS},
      {"bus", BUSES},
      {"motorcycle", MOTORCYCLES},
      {"motorbike", MOTORCYCLES},
      {"bicycle", CYCLES},
      {"landVehicle", ALL_VEHICLES},
      {"tram", TRAMS},
      {"train", TRAMS},
      {"pedestrian", WALKERS},
  };
  Semantic *semantic = LAST(reader->map->semantics);
  for (size_t i = 0; i < LENGTH_OF(CATEGORIES); i++) {
    if (!slice_is(category, CATEGORIES[i].word)) continue;
    semantic->users |= CATEGORIES[i].users;
    return;
  }
  semantic->names_others = semantic->names_others || category.length;
}

// The standard's text makes the type an attribute, and its schema an element.
static void open_participant(Reader *reader) {
  Slice type = slice_trim(attribute(reader, N_type));
  add_participant(reader, reader->element == N_animal   ? slice_of("animal")
                          : reader->element == N_person ? slice_of("pedestrian")
                                                        : type);
}

static void close_type(Reader *reader) { add_participant(reader, close_text(reader)); }

static const Rule TYPE_RULES[] = {{N_type, open_text, NULL, close_type}, {NO_NAME}};
static const Rule PARTICIPANT_RULES[] = {
    {N_vehicle, open_participant, TYPE_RULES},
    {N_person, open_participant, TYPE_RULES},
    {N_animal, open_participant},
    {NO_NAME},
};
const Rule SEMANTICS_RULES[] = {
    {N_speed, open_semantic},
    {N_lane, open_semantic},
    {N_priority, open_semantic},
    {N_prohibited, open_semantic, PARTICIPANT_RULES},
    {N_warning, open_semantic},
    {N_routing, open_semantic},
    {N_streetname, open_semantic},
    {N_parking, open_semantic},
    {N_tourist, open_semantic},
    {N_supplementaryTime, open_semantic},
    {N_supplementaryAllows, open_semantic, PARTICIPANT_RULES},
    {N_supplementaryProhibits, open_semantic, PARTICIPANT_RULES},
    {N_supplementaryDistance, open_semantic},
    {N_supplementaryEnvironment, open_semantic},
    {N_supplementaryExplanatory, open_semantic},
    {NO_NAME},
};
