// Decides what a signal means, from its code and then from its name, and chooses the face that shows it.
#include <stdio.h>

#include "catalog/catalog.h"
#include "catalog/names.h"
#include "catalog/signal_codes.h"
#include "model/vocabulary.h"

#define KMH_PER_METRE_PER_SECOND 3.6

static xodr_signal_kind signal_kind(const Map *map, const Signal *signal) {
  Slice name = map_slice(map, signal->name), type = map_slice(map, signal->type);
  // These names mark paint on the road, whatever code it has.
  if (slice_contains(name, "stopline") || slice_contains(name, "stop_line")) return XODR_SIGNAL_STOP_LINE;
  if (slice_starts_with(name, "Stencil_STOP")) return XODR_SIGNAL_WORD;
  xodr_signal_kind kind = kind_by_code(map, signal);
  if (kind != XODR_SIGNAL_OTHER) return kind;
  if (slice_contains(name, "RMArrow") || slice_starts_with(name, "Stencil_Arrow")) return XODR_SIGNAL_ARROW;
  if (slice_is(type, "stop") || slice_is(name, "Sign_Stop")) return XODR_SIGNAL_STOP;
  if (slice_is(type, "yield") || slice_is(name, "Sign_Yield")) return XODR_SIGNAL_GIVE_WAY;
  if (signal->value > 0 && !isnan(metres_per_second(map_slice(map, signal->unit))) && slice_contains(name, "speed"))
    return XODR_SIGNAL_SPEED_LIMIT;
  return signal->is_dynamic ? XODR_SIGNAL_TRAFFIC_LIGHT : XODR_SIGNAL_OTHER;
}

// Returns the unit of the number on a speed sign, in m/s.
static double speed_unit(const Map *map, const Signal *signal) {
  return or_else(metres_per_second(map_slice(map, signal->unit)),
                 metres_per_second(slice_of(usual_speed_unit(map, signal))));
}

// No real sign shows m/s, so a speed in that unit is drawn in km/h.
static void speed_label(const Map *map, const Signal *signal, char label[LABEL_SIZE]) {
  double posted = posted_speed(map, signal);
  if (speed_unit(map, signal) == 1) posted *= KMH_PER_METRE_PER_SECOND;
  if (posted > 0) (void)snprintf(label, LABEL_SIZE, "%.0f", posted);
}

static bool is_given(Slice code) { return code.length && !slice_is(code, "-1") && !slice_is(code, "none"); }

// A sign that is not recognised shows its code, or its name if it has no code.
static void code_label(const Map *map, const Signal *signal, char label[LABEL_SIZE]) {
  Slice type = map_slice(map, signal->type), subtype = map_slice(map, signal->subtype);
  if (is_given(type) && is_given(subtype)) (void)snprintf(label, LABEL_SIZE, "%s-%s", type.chars, subtype.chars);
  else (void)snprintf(label, LABEL_SIZE, "%s", is_given(type) ? type.chars : map_text(map, signal->name));
}

static uint32_t signal_face(xodr_error *error, Map *map, const Signal *signal) {
  char label[LABEL_SIZE] = "";
  xodr_signal_kind kind = signal->kind;
  if (kind == XODR_SIGNAL_SPEED_LIMIT || kind == XODR_SIGNAL_SPEED_LIMIT_END) speed_label(map, signal, label);
  else if (kind == XODR_SIGNAL_ARROW) arrow_label(map_slice(map, signal->name), label);
  else if (kind == XODR_SIGNAL_OTHER) code_label(map, signal, label);
  return intern_face(error, map, face_for_signal(kind), kind == XODR_SIGNAL_WORD ? "STOP" : label);
}

void classify_signal(xodr_error *error, Map *map, Signal *signal) {
  signal->kind = signal_kind(map, signal);
  signal->speed_limit =
      signal->kind == XODR_SIGNAL_SPEED_LIMIT ? posted_speed(map, signal) * speed_unit(map, signal) : NAN;
  signal->face = signal_face(error, map, signal);
}
