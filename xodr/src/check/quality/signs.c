// Checks what signals and painted arrows say: that it is clear, and that the traffic which it is for can read it.
#include "catalog/meanings.h"
#include "catalog/names.h"
#include "catalog/speeds.h"
#include "check/quality/furniture.h"
#include "model/vocabulary.h"
#include "query/addressing.h"

enum { NO_LANE, FACING, AMBIGUOUS, UNKNOWN, ARROW };

static const Rule RULES[] = {
    [NO_LANE] = {"laneway:signal.governs_no_lane", XODR_WARNING, "A signal that directs traffic governs a lane."},
    [FACING] = {"laneway:signal.faces_away", XODR_WARNING, "A signal can be read from the lanes that it governs."},
    [AMBIGUOUS] = {"laneway:signal.ambiguous", XODR_WARNING, "A signal can be read in only one way."},
    [UNKNOWN] = {"laneway:signal.no_effect", XODR_INFO, "A signal has a known code, and a lane that it is for."},
    [ARROW] = {"laneway:arrow.against_traffic", XODR_WARNING, "A painted arrow points the way that its lane runs."},
};

// An arrow opposes its lane if the cosine of the angle between them is below this.
#define OPPOSED_COSINE (-0.7)

// A use that the loader had to mirror governs nothing as it is written.
static bool governs_any(const Map *map, const Signal *signal) {
  for (uint32_t i = signal->first_use; i != NONE; i = map->signal_uses.items[i].next) {
    const Use *use = &map->signal_uses.items[i];
    if (use->is_mirrored) continue;
    FOR_RANGE(j, use->validities) {
      if (map->validities.items[j].is_temporary) return true;
    }
    Range lanes = road_section_at(map, &map->roads.items[use->road], use->s)->lanes;
    FOR_RANGE(j, lanes) {
      if (signal_use_addresses(map, use, &map->lanes.items[j])) return true;
    }
  }
  return false;
}

static Slice country_of(const Map *map, const Signal *signal) {
  uint32_t type = FIND_RECORD(map->road_types, map->roads.items[signal->road].road_types, signal->s);
  return map_slice(map, signal->country || type == NONE ? signal->country : map->road_types.items[type].country);
}

// Returns why the catalogue was not sure of a signal, as the end of a sentence, or NULL.
static const char *doubt_about(const Map *map, const Signal *signal) {
  bool ends = false;
  if (signal->basis == XODR_BASIS_GUESS && signal->meaning == XODR_MEANING_TRAFFIC_LIGHT && !signal->is_controlled &&
      !meaning_by_name(map, signal))
    return "it is dynamic, but neither its code nor a controller says that it is a light";
  if (signal->basis == XODR_BASIS_SEMANTICS || speed_role(signal->meaning, &ends) == SPEED_ROLES || ends) return NULL;
  if (!signal->speed_roles) return "neither its value nor its subtype gives a speed";
  CodeMeaning code = look_up_code(map, signal, country_of(map, signal));
  bool is_named = signal->basis == XODR_BASIS_GUESS && !(signal->value > 0);
  return read_speed(is_named ? first_number(map_slice(map, signal->name)) : signal->value, map_slice(map, signal->unit),
                    &code)
      .doubt;
}

static void check_meaning(const Pairing *pairing, Element element, const Signal *signal) {
  const Map *map = pairing->map;
  const char *doubt = doubt_about(map, signal);
  if (doubt)
    report_finding(pairing->check, &RULES[AMBIGUOUS], element, "Signal \"%.60s\" may be misread: %s.",
                   map_text(map, signal->id), doubt);
  bool has_speed = signal->value > 0 && !isnan(metres_per_second(map_slice(map, signal->unit)));
  if (signal->basis == XODR_BASIS_NONE && (has_speed || is_code_given(map_slice(map, signal->type))))
    report_finding(pairing->check, &RULES[has_speed ? AMBIGUOUS : UNKNOWN], element,
                   "No catalogue has the type \"%.40s\" for the country \"%.20s\", so the signal %s.",
                   map_text(map, signal->type), country_of(map, signal).chars,
                   has_speed ? "sets no speed" : "has no effect");
  FOR_RANGE(i, signal->dependencies) {
    uint32_t named = map_find(map, ID_SIGNAL, map->dependencies.items[i].id);
    if (signal->speed_roles && named != NONE && map->signals.items[named].kind == XODR_SIGNAL_OTHER)
      report_finding(
          pairing->check, &RULES[AMBIGUOUS], element,
          "A speed sign depends on signal \"%.60s\", whose meaning is not known. It is taken to hold for everyone.",
          map_text(map, map->signals.items[named].id));
  }
}

// `heading` counts from the direction of s. In a junction, lanes of other roads lie under the arrow too.
static void check_arrow(const Pairing *pairing, Element element, uint32_t road_index, Vec2 place, double heading) {
  const Map *map = pairing->map;
  const Road *road = &map->roads.items[road_index];
  if (road->junction != NONE || place.x < 0 || place.x > road->length) return;
  const Section *section = road_section_at(map, road, place.x);
  CrossSection cross;
  cross_section_at(map, section, place.x, &cross);
  uint32_t slot = lane_slot_at(&cross, place.y);
  if (slot == NONE) return;
  const Lane *lane = &map->lanes.items[section->lanes.first + slot];
  if (use_carries_traffic(lane->use) && cos(heading) * lane->direction < OPPOSED_COSINE)
    report_finding(pairing->check, &RULES[ARROW], element,
                   "The arrow at s = %.3f points against the traffic on lane %d.", place.x, lane->id);
}

static void check_signal(const Pairing *pairing, Element element, const Signal *signal) {
  const Map *map = pairing->map;
  const char *id = map_text(map, signal->id);
  check_meaning(pairing, element, signal);
  if (signal->is_invalidated) return;
  if (!governs_any(map, signal))
    report_finding(pairing->check, &RULES[directs_traffic(signal) ? NO_LANE : UNKNOWN], element,
                   "Signal \"%.60s\" governs no lane: none fits its orientation, its validity and its road users.", id);
  if (signal->turn != 0)
    report_finding(pairing->check, &RULES[FACING], element,
                   "Signal \"%.60s\" must turn by %.0f degrees to face the lanes that it governs.", id,
                   fabs(signal->turn) * DEGREES_PER_RADIAN);
  if (signal->kind == XODR_SIGNAL_ARROW && signal->orientation)
    check_arrow(pairing, element, signal->road, (Vec2){signal->s, signal->t},
                signal->mount.heading + (signal->orientation < 0 ? PI : 0));
}

static void check_object(const Pairing *pairing, Element element, const Object *object) {
  bool is_stencil = object->face != NONE && pairing->map->faces.items[object->face].kind == XODR_FACE_ARROW;
  if (is_stencil && !object->is_invalidated)
    check_arrow(pairing, element, object->road, (Vec2){object->s, object->t}, object->heading);
}

static void run(Check *check) {
  Pairing pairing;
  if (pair_map(check, &pairing)) {
    visit_signals(&pairing, check_signal);
    visit_objects(&pairing, check_object);
  }
  free_pairing(&pairing);
}

const RuleGroup SIGN_RULES = {RULES, LENGTH_OF(RULES), run};
