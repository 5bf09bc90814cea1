#include "catalog/faces.h"

#include <stdio.h>
#include <string.h>

#include "catalog/catalog.h"
#include "model/vocabulary.h"

// Past this number, new faces keep only their kinds, meanings and arrows. That bounds both the search below and the
// renderer's atlas.
enum { MAX_FACES = 1024 };
// Plates share a face if their aspects round to the same multiple of this.
#define ASPECT_STEP 0.0625

// These sizes, in metres, stand in for those that a file does not give.
#define BOARD_SIGN_SIZE 0.5
#define SMALL_WIDTH 0.6 // of a supplementary plate, and of a sign that is not known
#define DESTINATION_WIDTH 1.6
// Both of those are this share of their width high.
#define OBLONG 0.6

uint32_t add_face(xodr_error *error, Map *map, Face face) {
  FOR_RANGE(i, SINCE(map->faces, 0)) {
    // A face has no padding, no NaN and no negative zero, so its bytes tell it from others.
    if (!memcmp((const char *)&map->faces.items[i], (const char *)&face, sizeof face)) return i;
  }
  if (map->faces.count >= MAX_FACES && (face.label || face.code))
    return add_face(error, map, (Face){face.kind, face.meaning, .arrows = face.arrows});
  PUSH(error, map->faces, face);
  return map->faces.count - 1;
}

uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label, bool is_crossed_out) {
  Text text = text_intern(error, &map->texts, slice_of(label));
  return add_face(error, map, (Face){kind, .label = text, .is_crossed_out = is_crossed_out});
}

void arrow_label(uint8_t arrows, char label[LABEL_SIZE]) {
  static const char LETTERS[] = "lsru<>";
  size_t length = 0;
  for (int arrow = 0; LETTERS[arrow]; arrow++) {
    if (arrows ? arrows >> arrow & 1 : arrow == XODR_ARROW_STRAIGHT) label[length++] = LETTERS[arrow];
  }
  label[length] = '\0';
}

// Whether it is one of the signs that traffic obeys, whose sizes some files give carelessly.
static bool is_square(const Signal *signal) {
  return (signal->kind >= XODR_SIGNAL_STOP && signal->kind <= XODR_SIGNAL_ADVISORY_SPEED) ||
         signal->meaning == XODR_MEANING_MANDATORY_DIRECTION;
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
  case XODR_SIGNAL_STOP_LINE: return XODR_FACE_STOP_LINE;
  case XODR_SIGNAL_CROSSWALK: return XODR_FACE_CROSSWALK;
  case XODR_SIGNAL_ARROW: return XODR_FACE_ARROW;
  case XODR_SIGNAL_WORD: return XODR_FACE_WORD;
  case XODR_SIGNAL_MARKING: return signal->meaning == XODR_MEANING_MARKING ? XODR_FACE_WORD : XODR_FACE_WAITING_LINE;
  default: return is_painted_sign && !is_square(signal) ? XODR_FACE_WORD : XODR_FACE_OTHER;
  }
}

Vec2 plate_size(const Signal *signal, xodr_face_kind kind) {
  bool is_on_board = signal->board != NONE;
  if (is_light_face(kind)) {
    bool has_three = kind == XODR_FACE_TRAFFIC_LIGHT;
    double height = size_within(signal->height, is_on_board ? 0.05 : 0.5, 1.6, has_three ? 1.1 : 0.75);
    return (Vec2){height / (has_three ? 2.75 : 1.9), height};
  }
  if (is_on_board)
    return (Vec2){size_within(signal->width, 0.05, 12, BOARD_SIGN_SIZE),
                  size_within(signal->height, 0.05, 8, BOARD_SIGN_SIZE)};
  bool is_small = signal->kind == XODR_SIGNAL_SUPPLEMENTARY || signal->kind == XODR_SIGNAL_OTHER;
  double oblong = is_small ? SMALL_WIDTH : signal->meaning == XODR_MEANING_DESTINATION ? DESTINATION_WIDTH : 0;
  // The height of a sign that is placed by its foot may be that of the whole post.
  bool is_low = signal->mount.kind != MOUNT_INERTIAL && signal->mount.z_offset < GROUND_LEVEL;
  double width = size_within(signal->width, 0.2, 12, oblong ? oblong : SIGN_SIZE);
  double height = size_within(signal->height, 0.1, is_low ? 1.5 : 8, lesser(oblong ? OBLONG * width : width, 1.5));
  if (is_square(signal)) width = height = clamp(lesser(width, height), 0.55, 1.5);
  return (Vec2){width, height};
}

static uint32_t signal_face(xodr_error *error, Map *map, const Signal *signal) {
  xodr_face_kind kind = face_kind(map, signal);
  double speed = rint(signal->shown_speed / metres_per_second(slice_of(signal->shows_miles ? "mph" : "km/h")));
  if (kind < XODR_FACE_STOP_LINE) {
    Vec2 size = plate_size(signal, kind);
    double number = signal->speed_roles && signal->kind != XODR_SIGNAL_INFORMATION ? speed : signal->value;
    return add_face(error, map,
                    (Face){kind, signal->meaning, signal->text, signal->code, signal->unit,
                           number > 0 ? (float)number : 0, (float)(rint(size.x / size.y / ASPECT_STEP) * ASPECT_STEP),
                           signal->arrows, signal->is_invalidated});
  }
  char label[LABEL_SIZE] = "";
  if (speed > 0) {
    (void)snprintf(label, sizeof label, "%.0f", speed);
  } else if (kind == XODR_FACE_ARROW) {
    arrow_label(signal->arrows, label);
  } else if (kind == XODR_FACE_WORD) {
    // Paint of an unknown shape shows only its text, since a code on the road would pass for a real marking.
    bool is_stop = signal->kind == XODR_SIGNAL_STOP || signal->kind == XODR_SIGNAL_WORD;
    (void)snprintf(label, sizeof label, "%s", is_stop ? "STOP" : map_text(map, signal->text));
  }
  return intern_face(error, map, kind, label, signal->is_invalidated);
}

void choose_signal_faces(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->signals, 0)) map->signals.items[i].face = signal_face(error, map, &map->signals.items[i]);
}
