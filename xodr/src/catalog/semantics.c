#include "catalog/semantics.h"

#include "catalog/catalog.h"
#include "catalog/meanings.h"
#include "catalog/speeds.h"
#include "model/vocabulary.h"

#define METRES_PER_FOOT 0.3048
#define METRES_PER_MILE 1609.344

// Returns what one semantic says by itself, or XODR_MEANING_OTHER if it only adds to another.
static xodr_meaning meaning_of(const Map *map, const Semantic *semantic) {
  // A row without a type matches every type.
  static const struct {
    const char *element, *type;
    xodr_meaning meaning;
  } ROWS[] = {
      {"priority", "trafficLight", XODR_MEANING_TRAFFIC_LIGHT},
      {"priority", "4way", XODR_MEANING_ALL_WAY_STOP},
      {"priority", "stop", XODR_MEANING_STOP},
      {"priority", "yield", XODR_MEANING_GIVE_WAY},
      {"priority", "priorityRoad", XODR_MEANING_PRIORITY},
      {"priority", "priorityRoadEnd", XODR_MEANING_PRIORITY_END},
      {"priority", "priorityToTheRightRule", XODR_MEANING_PRIORITY_TO_THE_RIGHT},
      {"priority", "stopLine", XODR_MEANING_STOP_LINE},
      {"priority", "waitingLine", XODR_MEANING_WAITING_LINE},
      {"priority", "keepClearLine", XODR_MEANING_MARKING},
      {"priority", "noParkingLine", XODR_MEANING_MARKING},
      {"priority", "turnOnRedAllowed", XODR_MEANING_TURN_ON_RED},
      {"priority", "noTurnOnRed", XODR_MEANING_NO_TURN_ON_RED},
      {"speed", "maximum", XODR_MEANING_SPEED_LIMIT},
      {"speed", "maximumEnd", XODR_MEANING_SPEED_LIMIT_END},
      {"speed", "zone", XODR_MEANING_SPEED_ZONE},
      {"speed", "zoneEnd", XODR_MEANING_SPEED_ZONE_END},
      {"speed", "minimum", XODR_MEANING_MINIMUM_SPEED},
      {"speed", "minimumEnd", XODR_MEANING_MINIMUM_SPEED_END},
      {"speed", "recommended", XODR_MEANING_ADVISORY_SPEED},
      {"speed", "recommendedEnd", XODR_MEANING_ADVISORY_SPEED_END},
      {"lane", "noOvertakeCars", XODR_MEANING_NO_OVERTAKING},
      {"lane", "noOvertakeCarsEnd", XODR_MEANING_NO_OVERTAKING_END},
      {"lane", "noOvertakeTrucks", XODR_MEANING_NO_TRUCK_OVERTAKING},
      {"lane", "noOvertakeTrucksEnd", XODR_MEANING_NO_TRUCK_OVERTAKING_END},
      {"lane", "priorityOverOncoming", XODR_MEANING_PRIORITY_OVER_ONCOMING},
      {"lane", "yieldForOncoming", XODR_MEANING_GIVE_WAY_TO_ONCOMING},
      {"lane", "roundabout", XODR_MEANING_ROUNDABOUT},
      {"lane", NULL, XODR_MEANING_MANDATORY},
      {"prohibited", NULL, XODR_MEANING_PROHIBITION},
      {"warning", NULL, XODR_MEANING_WARNING},
      {"routing", NULL, XODR_MEANING_DESTINATION},
      {"streetname", NULL, XODR_MEANING_STREET_NAME},
      {"parking", NULL, XODR_MEANING_PARKING},
      {"tourist", NULL, XODR_MEANING_INFORMATION},
  };
  for (size_t i = 0; i < LENGTH_OF(ROWS); i++) {
    if (slice_is(map_slice(map, semantic->element), ROWS[i].element) &&
        (!ROWS[i].type || slice_is(map_slice(map, semantic->type), ROWS[i].type)))
      return ROWS[i].meaning;
  }
  return XODR_MEANING_OTHER;
}

double read_distance(double value, Slice unit) {
  if (!(value > 0)) return NAN;
  if (slice_is(unit, "km")) return 1000 * value;
  return value * (slice_is(unit, "ft") ? METRES_PER_FOOT : slice_is(unit, "mile") ? METRES_PER_MILE : 1);
}

static void narrow_scope(const Map *map, const Semantic *semantic, Scope *scope) {
  Slice element = map_slice(map, semantic->element);
  if (slice_is(element, "supplementaryAllows")) scope->except |= semantic->users;
  if (slice_is(element, "supplementaryProhibits") || slice_is(element, "prohibited")) {
    scope->only |= semantic->users;
    // Version 1.8 has no way to say whom a plate names, but it names somebody.
    if (!semantic->users && (semantic->names_others || !slice_is(element, "prohibited")))
      scope->conditions |= 1 << XODR_CONDITION_VEHICLE;
  }
  if (slice_is(element, "supplementaryTime")) scope->conditions |= 1 << XODR_CONDITION_TIME;
  if (slice_is(element, "supplementaryEnvironment")) scope->conditions |= 1 << XODR_CONDITION_WEATHER;
  if (slice_is(element, "supplementaryDistance")) {
    *(slice_is(map_slice(map, semantic->type), "for") ? &scope->lasts_for : &scope->starts_after) =
        read_distance(semantic->value, map_slice(map, semantic->unit));
  }
}

// Whether the semantics say less than the signal's code already does, such as "warning" for the sign of a bend.
static bool only_confirms(const Signal *signal, xodr_meaning meaning) {
  Signal general = *signal;
  set_meaning(&general, meaning, XODR_BASIS_SEMANTICS);
  bool is_class =
      meaning == XODR_MEANING_WARNING || meaning == XODR_MEANING_PROHIBITION || meaning == XODR_MEANING_MANDATORY;
  bool is_light = signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT || signal->kind == XODR_SIGNAL_PEDESTRIAN_LIGHT;
  if (meaning == XODR_MEANING_PARKING)
    return signal->meaning == XODR_MEANING_NO_PARKING || signal->meaning == XODR_MEANING_NO_STOPPING;
  if (meaning == XODR_MEANING_TURN_ON_RED || meaning == XODR_MEANING_NO_TURN_ON_RED ||
      meaning == XODR_MEANING_TRAFFIC_LIGHT)
    return is_light;
  return is_class && (general.kind == signal->kind ||
                      (meaning == XODR_MEANING_PROHIBITION && signal->kind == XODR_SIGNAL_NO_ENTRY));
}

static void set_speed(const Map *map, Signal *signal, const Semantic *semantic, const CodeMeaning *code) {
  bool ends = false;
  xodr_meaning meaning = meaning_of(map, semantic);
  SpeedRole role = speed_role(meaning, &ends);
  if (role == SPEED_ROLES) return;
  double unit = metres_per_second(map_slice(map, semantic->unit));
  SpeedReading reading = read_speed(semantic->value, map_slice(map, semantic->unit), code);
  if (semantic->value > 0 && !isnan(unit)) reading.speed = semantic->value * unit;
  if (meaning == signal->meaning) {
    signal->shown_speed = reading.speed;
    signal->shows_miles = reading.is_in_miles;
  }
  signal->speeds[role] = ends ? NAN : reading.speed;
  if (ends || !isnan(reading.speed)) signal->speed_roles |= 1 << role;
  signal->is_zone = signal->is_zone || meaning == XODR_MEANING_SPEED_ZONE;
}

void apply_semantics(const Map *map, Signal *signal, Range semantics, const CodeMeaning *code) {
  if (!semantics.count) return;
  // The meanings are numbered so that lights come first, then right of way, and then speeds.
  xodr_meaning chosen = XODR_MEANING_OTHER;
  bool has_supplement = false;
  FOR_RANGE(i, semantics) {
    xodr_meaning meaning = meaning_of(map, &map->semantics.items[i]);
    if (meaning && (!chosen || meaning < chosen || meaning == XODR_MEANING_ALL_WAY_STOP)) chosen = meaning;
    has_supplement =
        has_supplement || slice_starts_with(map_slice(map, map->semantics.items[i].element), "supplementary");
  }
  if (!chosen && has_supplement && signal->basis < XODR_BASIS_CODE) chosen = XODR_MEANING_SUPPLEMENTARY;
  if (chosen && !only_confirms(signal, chosen)) {
    set_meaning(signal, chosen, XODR_BASIS_SEMANTICS);
    signal->speed_roles = 0;
    signal->shown_speed = NAN;
    signal->is_zone = false;
  }
  FOR_RANGE(i, semantics) {
    set_speed(map, signal, &map->semantics.items[i], code);
    narrow_scope(map, &map->semantics.items[i], &signal->scope);
  }
}

// Returns the first semantic with this meaning among the header's regulations for a type of road, or NULL.
static const Semantic *find_regulated(const Map *map, Text road_type, xodr_meaning meaning) {
  FOR_RANGE(i, SINCE(map->regulations, 0)) {
    const Regulation *regulation = &map->regulations.items[i];
    if (regulation->is_for_signals || regulation->type != road_type) continue;
    FOR_RANGE(j, regulation->semantics) {
      if (meaning_of(map, &map->semantics.items[j]) == meaning) return &map->semantics.items[j];
    }
  }
  return NULL;
}

double regulated_speed(const Map *map, Text road_type) {
  const Semantic *limit = find_regulated(map, road_type, XODR_MEANING_SPEED_LIMIT);
  return limit && limit->value > 0 ? limit->value * or_else(metres_per_second(map_slice(map, limit->unit)), 1) : NAN;
}

bool is_regulated_all_way(const Map *map, Text road_type) {
  return find_regulated(map, road_type, XODR_MEANING_ALL_WAY_STOP);
}
