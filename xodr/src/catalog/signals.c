// Decides what each signal means. Its semantics outrank the user's catalogue, that outranks its code, and that a guess.
#include "catalog/meanings.h"
#include "catalog/names.h"
#include "catalog/own_signs.h"
#include "catalog/plates.h"
#include "catalog/semantics.h"
#include "catalog/speeds.h"
#include "model/vocabulary.h"

#define KMH_PER_METRE_PER_SECOND 3.6
// No light is as wide and as high as this, in metres.
#define MIN_DISPLAY_SIZE 0.9

static const RoadType *road_type_of(const Map *map, const Signal *signal) {
  uint32_t index = FIND_RECORD(map->road_types, map->roads.items[signal->road].road_types, signal->s);
  return index == NONE ? NULL : &map->road_types.items[index];
}

// A signal that changes, and says no more about itself, is a light only where one makes sense.
static xodr_meaning guess_dynamic(const Map *map, const Signal *signal, const char **doubt) {
  const RoadType *type = road_type_of(map, signal);
  bool is_large = signal->width >= MIN_DISPLAY_SIZE && signal->height >= MIN_DISPLAY_SIZE;
  if (is_large || (type && slice_is(map_slice(map, type->type), "motorway"))) return XODR_MEANING_VARIABLE_SIGN;
  if (!signal->is_controlled) *doubt = "it is dynamic, but neither its code nor a controller says that it is a light";
  return XODR_MEANING_TRAFFIC_LIGHT;
}

static void read_code_and_name(const Map *map, Signal *signal, const CodeMeaning *code, const char **doubt) {
  xodr_meaning meaning = code->meaning;
  // TAD Sim uses the code of a crosswalk for a light that lies on its side.
  if (meaning == XODR_MEANING_CROSSWALK && signal->is_dynamic) meaning = XODR_MEANING_TRAFFIC_LIGHT;
  // Trian3D gives its stop lines the code of a stop sign, but lays them on the ground.
  if (meaning == XODR_MEANING_STOP && signal_lies_flat(signal) &&
      meaning_by_name(map, signal) == XODR_MEANING_STOP_LINE)
    meaning = XODR_MEANING_STOP_LINE;
  if (!meaning && signal->displays.count) meaning = XODR_MEANING_VARIABLE_SIGN;
  set_meaning(signal, meaning, XODR_BASIS_CODE);
  signal->arrows = code->arrows;
  if (meaning) return;
  meaning = meaning_by_name(map, signal);
  if (!meaning && signal->is_dynamic) meaning = guess_dynamic(map, signal, doubt);
  set_meaning(signal, meaning, XODR_BASIS_GUESS);
}

// `known` is a speed in m/s that outranks the signal's own, or 0.
static void read_numbers(const Map *map, Signal *signal, const CodeMeaning *code, double known, const char **doubt) {
  Slice unit = map_slice(map, signal->unit);
  if (signal->meaning == XODR_MEANING_IN_DISTANCE) signal->scope.starts_after = read_distance(signal->value, unit);
  if (signal->meaning == XODR_MEANING_FOR_DISTANCE) signal->scope.lasts_for = read_distance(signal->value, unit);
  bool ends = false;
  SpeedRole role = speed_role(signal->meaning, &ends);
  if (role == SPEED_ROLES) return;
  bool is_named = signal->basis == XODR_BASIS_GUESS && !(signal->value > 0);
  SpeedReading reading = read_speed(is_named ? first_number(map_slice(map, signal->name)) : signal->value, unit, code);
  if (known > 0) reading = (SpeedReading){known, code->is_in_miles};
  if (!ends && isnan(reading.speed)) {
    // A display that shows limits only when a scenario switches it on has none of its own.
    if (signal->is_dynamic) set_meaning(signal, XODR_MEANING_VARIABLE_SIGN, signal->basis);
    else *doubt = "neither its value nor its subtype gives a speed";
    return;
  }
  if (!ends) *doubt = reading.doubt;
  signal->shown_speed = signal->kind == XODR_SIGNAL_INFORMATION ? NAN : reading.speed;
  signal->shows_miles = reading.is_in_miles;
  signal->speeds[role] = ends ? NAN : reading.speed;
  signal->speed_roles = 1 << role | (signal->meaning == XODR_MEANING_ALL_LIMITS_END) << SPEED_MINIMUM;
  signal->is_zone = signal->meaning == XODR_MEANING_SPEED_ZONE;
}

static uint32_t find_regulation(const Map *map, const Signal *signal) {
  FOR_RANGE(i, SINCE(map->regulations, 0)) {
    const Regulation *own = &map->regulations.items[i];
    if (own->is_for_signals && own->type == signal->type &&
        (own->subtype == signal->subtype || !is_code_given(map_slice(map, own->subtype))))
      return i;
  }
  return NONE;
}

static void report_doubt(const Map *map, Reporter *reporter, const Signal *signal, const char *doubt) {
  Place place = signal_place(map, signal);
  const char *id = map_text(map, signal->id);
  if (isnan(signal->shown_speed)) {
    report_habit(reporter, AMBIGUOUS_SIGN, doubt, place, "Signal \"%.60s\" may be misread: %s.", id, doubt);
  } else {
    report_habit(reporter, AMBIGUOUS_SIGN, doubt, place, "Signal \"%.60s\" is read as %.0f km/h, but %s.", id,
                 signal->shown_speed * KMH_PER_METRE_PER_SECOND, doubt);
  }
}

static void report_unknown(const Map *map, Reporter *reporter, const Signal *signal, Slice country) {
  bool has_speed = signal->value > 0 && !isnan(metres_per_second(map_slice(map, signal->unit)));
  if (!has_speed && !is_code_given(map_slice(map, signal->type))) return;
  report_each(reporter, has_speed ? AMBIGUOUS_SIGN : UNKNOWN_SIGN, NULL, signal->type, signal_place(map, signal),
              "No catalogue has the type \"%.40s\" for the country \"%.20s\", so the signal %s.",
              map_text(map, signal->type), country.chars, has_speed ? "sets no speed" : "has no effect");
}

static void classify_signal(Map *map, Reporter *reporter, const OwnSigns *own_signs, Signal *signal) {
  const RoadType *road_type = road_type_of(map, signal);
  Slice country = map_slice(map, signal->country || !road_type ? signal->country : road_type->country);
  const char *doubt = NULL;
  signal->plate_of = NONE;
  signal->shown_speed = signal->speeds[SPEED_MAXIMUM] = signal->speeds[SPEED_MINIMUM] = signal->speeds[SPEED_ADVISORY] =
      NAN;
  CodeMeaning code = look_up_code(map, signal, country);
  const OwnSign *own = find_own_sign(map, own_signs, signal, country);
  if (own) {
    set_meaning(signal, own->meaning, XODR_BASIS_CATALOGUE);
    if (own->users) signal->scope.only = own->users;
    signal->arrows = own->arrows;
  } else {
    read_code_and_name(map, signal, &code, &doubt);
  }
  read_numbers(map, signal, &code, own ? own->speed : 0, &doubt);
  signal->regulation = find_regulation(map, signal);
  if (signal->regulation != NONE && !own)
    apply_semantics(map, signal, map->regulations.items[signal->regulation].semantics, &code);
  apply_semantics(map, signal, signal->semantics, &code);
  if (signal->kind == XODR_SIGNAL_ARROW && !signal->arrows)
    signal->arrows = arrows_in_name(map_slice(map, signal->subtype));
  if (signal->kind == XODR_SIGNAL_ARROW && !signal->arrows)
    signal->arrows = arrows_in_name(map_slice(map, signal->name));
  if (doubt && signal->basis != XODR_BASIS_SEMANTICS) report_doubt(map, reporter, signal, doubt);
  if (signal->basis == XODR_BASIS_NONE) report_unknown(map, reporter, signal, country);
  // A code that is unknown or overruled must not choose the picture. Interning may move the texts, so it comes last.
  if (!code.meaning || signal->meaning != code.meaning) code.spelt[COUNTRY_PREFIX] = '\0';
  signal->code = text_intern(&reporter->error, &map->texts, slice_of(code.spelt));
}

void classify_signals(Map *map, Reporter *reporter, const OwnSigns *own) {
  FOR_RANGE(i, SINCE(map->signals, 0)) classify_signal(map, reporter, own, &map->signals.items[i]);
  attach_plates(map, reporter);
}
