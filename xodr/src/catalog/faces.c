#include "catalog/faces.h"

#include <stdio.h>

#include "catalog/catalog.h"
#include "catalog/codes.h"
#include "model/vocabulary.h"

// Past this number, new faces lose their labels. That bounds both the search below and the renderer's atlas.
enum { MAX_FACES = 1024 };

uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label, bool is_crossed_out) {
  Face face = {kind, text_intern(error, &map->texts, slice_of(label)), is_crossed_out};
  uint32_t unlabelled = NONE;
  for (uint32_t i = 0; i < map->faces.count; i++) {
    if (map->faces.items[i].kind != kind || map->faces.items[i].is_crossed_out != is_crossed_out) continue;
    if (map->faces.items[i].label == face.label) return i;
    if (!map->faces.items[i].label) unlabelled = i;
  }
  if (map->faces.count >= MAX_FACES) {
    if (unlabelled != NONE) return unlabelled;
    face.label = 0;
  }
  PUSH(error, map->faces, face);
  return map->faces.count - 1;
}

void arrow_label(uint8_t arrows, char label[LABEL_SIZE]) {
  static const char LETTERS[] = "lsru<>";
  size_t length = 0;
  for (int arrow = 0; LETTERS[arrow]; arrow++) {
    if (arrows ? arrows >> arrow & 1 : arrow == XODR_ARROW_STRAIGHT) label[length++] = LETTERS[arrow];
  }
  label[length] = '\0';
}

static xodr_face_kind face_kind(const Map *map, const Signal *signal) {
  // RoadRunner gives its painted STOP the code of the sign, and others paint a speed on the road in the same way.
  bool is_painted_sign = signal->height <= MAX_PAINT_HEIGHT && signal->width > 0 && signal_lies_flat(signal);
  if (slice_starts_with(map_slice(map, signal->name), "Stencil_STOP") ||
      (is_painted_sign && signal->kind == XODR_SIGNAL_SPEED_LIMIT))
    return XODR_FACE_WORD;
  switch (signal->kind) {
  case XODR_SIGNAL_TRAFFIC_LIGHT: return XODR_FACE_TRAFFIC_LIGHT;
  case XODR_SIGNAL_PEDESTRIAN_LIGHT: return XODR_FACE_PEDESTRIAN_LIGHT;
  case XODR_SIGNAL_STOP: return XODR_FACE_STOP;
  case XODR_SIGNAL_GIVE_WAY: return XODR_FACE_GIVE_WAY;
  case XODR_SIGNAL_SPEED_LIMIT: return XODR_FACE_SPEED_LIMIT;
  case XODR_SIGNAL_SPEED_LIMIT_END: return XODR_FACE_SPEED_LIMIT_END;
  case XODR_SIGNAL_MINIMUM_SPEED: return XODR_FACE_MINIMUM_SPEED;
  case XODR_SIGNAL_ADVISORY_SPEED: return XODR_FACE_ADVISORY_SPEED;
  case XODR_SIGNAL_PRIORITY: return signal->meaning == XODR_MEANING_PRIORITY ? XODR_FACE_PRIORITY : XODR_FACE_OTHER;
  case XODR_SIGNAL_NO_ENTRY: return XODR_FACE_NO_ENTRY;
  case XODR_SIGNAL_MANDATORY:
    return signal->meaning == XODR_MEANING_MANDATORY_DIRECTION && signal->arrows ? XODR_FACE_DIRECTION
                                                                                 : XODR_FACE_OTHER;
  case XODR_SIGNAL_VARIABLE_SIGN: return XODR_FACE_DISPLAY;
  case XODR_SIGNAL_STOP_LINE: return XODR_FACE_STOP_LINE;
  case XODR_SIGNAL_CROSSWALK: return XODR_FACE_CROSSWALK;
  case XODR_SIGNAL_ARROW: return XODR_FACE_ARROW;
  case XODR_SIGNAL_WORD: return XODR_FACE_WORD;
  case XODR_SIGNAL_MARKING: return signal->meaning == XODR_MEANING_MARKING ? XODR_FACE_WORD : XODR_FACE_WAITING_LINE;
  default: return is_painted_sign ? XODR_FACE_WORD : XODR_FACE_OTHER;
  }
}

// A sign that has no picture shows its code, or its name if it has no code.
static void code_label(const Map *map, const Signal *signal, char label[LABEL_SIZE]) {
  Slice type = map_slice(map, signal->type), subtype = map_slice(map, signal->subtype);
  if (is_code_given(type) && is_code_given(subtype))
    (void)snprintf(label, LABEL_SIZE, "%s-%s", type.chars, subtype.chars);
  else (void)snprintf(label, LABEL_SIZE, "%s", is_code_given(type) ? type.chars : map_text(map, signal->name));
}

static uint32_t signal_face(xodr_error *error, Map *map, const Signal *signal) {
  char label[LABEL_SIZE] = "";
  xodr_face_kind kind = face_kind(map, signal);
  if (kind != XODR_FACE_OTHER && signal->shown_speed > 0) {
    (void)snprintf(label, sizeof label, "%.0f",
                   signal->shown_speed / metres_per_second(slice_of(signal->shows_miles ? "mph" : "km/h")));
  } else if (kind == XODR_FACE_ARROW || kind == XODR_FACE_DIRECTION) {
    arrow_label(signal->arrows, label);
  } else if (kind == XODR_FACE_WORD) {
    // Paint of an unknown shape shows only its text, since a code on the road would pass for a real marking.
    bool is_stop = signal->kind == XODR_SIGNAL_STOP || signal->kind == XODR_SIGNAL_WORD;
    (void)snprintf(label, sizeof label, "%s", is_stop ? "STOP" : map_text(map, signal->text));
  } else if (kind == XODR_FACE_OTHER && signal->kind != XODR_SIGNAL_BOARD) {
    code_label(map, signal, label);
  }
  return intern_face(error, map, kind, label, signal->is_invalidated);
}

void choose_signal_faces(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->signals, 0)) map->signals.items[i].face = signal_face(error, map, &map->signals.items[i]);
}
