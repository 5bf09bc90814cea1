#include "parse/classify.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "model/vocabulary.h"

enum { MAX_FACES = 1024, MAX_LABEL = 24 };

// Past MAX_FACES, new faces lose their labels; that bounds the search and the renderer's atlas.
static uint32_t find_face(xodr_error *error, Map *map, FaceKind kind, const char *label) {
  Face face = {kind, text_intern(error, &map->texts, slice_of(label))};
  uint32_t unlabelled = NONE;
  for (uint32_t i = 0; i < map->faces.count; i++) {
    if (map->faces.items[i].kind != kind) continue;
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

// The first run of digits, or NaN.
static double first_number(Slice text) {
  size_t start = strcspn(text.chars, "0123456789");
  double value = NAN;
  number_parse((Slice){text.chars + start, strspn(text.chars + start, "0123456789")}, &value);
  return value;
}

// Reads the directions from a name such as "arrowStraightLeft", or RoadRunner's "ArrowType4L".
static void arrow_label(Slice name, char *label) {
  bool is_coded = slice_contains(name, "ArrowType");
  Slice last = {name.chars + name.length - (name.length > 0), name.length > 0};
  bool left = slice_contains(name, "left") || (is_coded && slice_is(last, "L"));
  bool right = slice_contains(name, "right") || (is_coded && slice_is(last, "R"));
  bool straight = slice_contains(name, "straight") || slice_contains(name, "forward") ||
                  slice_contains(name, "ArrowType7") || (!left && !right);
  (void)snprintf(label, MAX_LABEL, "%s%s%s", left ? "l" : "", straight ? "s" : "", right ? "r" : "");
}

static FaceKind kind_by_code(const Map *map, const Signal *signal) {
  // Germany's catalogue, which the standard extends and most producers use, and the American MUTCD.
  static const struct {
    const char *code;
    FaceKind kind;
  } CODES[] = {
      {"1000002", FACE_PEDESTRIAN_LIGHT},
      {"1000007", FACE_PEDESTRIAN_LIGHT},
      {"1000013", FACE_PEDESTRIAN_LIGHT},
      {"1000001", FACE_LIGHT},
      {"1000003", FACE_CROSSWALK},
      {"205", FACE_GIVE_WAY},
      {"206", FACE_STOP},
      {"267", FACE_NO_ENTRY},
      {"274", FACE_SPEED_LIMIT},
      {"2741", FACE_SPEED_LIMIT},
      {"2742", FACE_SPEED_LIMIT_END},
      {"278", FACE_SPEED_LIMIT_END},
      {"282", FACE_SPEED_LIMIT_END},
      {"293", FACE_CROSSWALK},
      {"294", FACE_STOP_LINE},
      {"297", FACE_ARROW},
      {"306", FACE_PRIORITY},
      {"R1-1", FACE_STOP},
      {"R1-2", FACE_GIVE_WAY},
      {"R2-1", FACE_SPEED_LIMIT},
      {"R5-1", FACE_NO_ENTRY},
  };
  char code[MAX_LABEL] = "";
  size_t length = 0;
  for (const char *c = map_text(map, signal->type); *c && length + 1 < sizeof code; c++) {
    if (*c != '.') code[length++] = *c; // 1.000.001 is written with and without dots
  }
  for (size_t i = 0; i < LENGTH_OF(CODES); i++) {
    if (slice_is(slice_of(code), CODES[i].code)) return CODES[i].kind;
  }
  if (length == 7 && slice_starts_with(slice_of(code), "10000") && strcmp(code, "1000008") >= 0) return FACE_LIGHT;
  if (!slice_is(map_slice(map, signal->country), "se") && !slice_is(map_slice(map, signal->country), "swe"))
    return FACE_OTHER;
  Slice subtype = map_slice(map, signal->subtype);
  if (slice_is(slice_of(code), "c") && slice_starts_with(subtype, "31")) return FACE_SPEED_LIMIT;
  if (slice_is(slice_of(code), "b") && slice_is(subtype, "1")) return FACE_GIVE_WAY;
  return slice_is(slice_of(code), "b") && slice_is(subtype, "2") ? FACE_STOP : FACE_OTHER;
}

static FaceKind signal_kind(const Map *map, const Signal *signal) {
  Slice name = map_slice(map, signal->name), type = map_slice(map, signal->type);
  if (slice_contains(name, "stopline") || slice_contains(name, "stop_line")) return FACE_STOP_LINE;
  if (slice_starts_with(name, "Stencil_STOP")) return FACE_WORD;
  FaceKind kind = kind_by_code(map, signal);
  if (kind != FACE_OTHER) return kind;
  if (slice_contains(name, "RMArrow") || slice_starts_with(name, "Stencil_Arrow")) return FACE_ARROW;
  if (slice_is(type, "stop") || slice_is(name, "Sign_Stop")) return FACE_STOP;
  if (slice_is(type, "yield") || slice_is(name, "Sign_Yield")) return FACE_GIVE_WAY;
  if (signal->value > 0 && !isnan(metres_per_second(map_slice(map, signal->unit))) && slice_contains(name, "speed"))
    return FACE_SPEED_LIMIT;
  return signal->is_dynamic ? FACE_LIGHT : FACE_OTHER;
}

// The number on the sign.
static double posted_speed(const Map *map, const Signal *signal) {
  // Sweden's C31 counts in tens, as its value.
  if (slice_is(map_slice(map, signal->type), "c") && signal->value > 0 && signal->value <= 12)
    return 10 * signal->value;
  if (signal->value > 0) return signal->value;
  if (!slice_starts_with(map_slice(map, signal->type), "27")) return NAN;
  // Germany's subtype was 50 plus a tenth of the speed until 2017, and is the speed itself since.
  double subtype =
      slice_starts_with(map_slice(map, signal->subtype), "-") ? NAN : first_number(map_slice(map, signal->subtype));
  if (subtype > 50 && subtype < 64 && subtype != 60) return 10 * (subtype - 50);
  return subtype >= 5 && fmod(subtype, 5) == 0 ? subtype : NAN;
}

static void code_label(const Map *map, const Signal *signal, char *label) {
  Slice type = map_slice(map, signal->type), subtype = map_slice(map, signal->subtype);
  bool has_subtype = subtype.length && !slice_is(subtype, "-1") && !slice_is(subtype, "none");
  if (!type.length || slice_is(type, "-1") || slice_is(type, "none"))
    (void)snprintf(label, MAX_LABEL, "%s", map_text(map, signal->name));
  else (void)snprintf(label, MAX_LABEL, "%s%s%s", type.chars, has_subtype ? "-" : "", has_subtype ? subtype.chars : "");
}

void classify_signal(xodr_error *error, Map *map, Signal *signal) {
  FaceKind kind = signal_kind(map, signal);
  char label[MAX_LABEL] = "";
  signal->speed_limit = NAN;
  if (kind == FACE_SPEED_LIMIT || kind == FACE_SPEED_LIMIT_END) {
    double posted = posted_speed(map, signal);
    const char *usual_unit = slice_is(map_slice(map, signal->type), "R2-1") ? "mph" : "km/h";
    double unit = or_else(metres_per_second(map_slice(map, signal->unit)), metres_per_second(slice_of(usual_unit)));
    if (kind == FACE_SPEED_LIMIT) signal->speed_limit = posted * unit;
    if (posted > 0) (void)snprintf(label, sizeof label, "%.0f", unit == 1 ? posted * 3.6 : posted);
  } else if (kind == FACE_ARROW) {
    arrow_label(map_slice(map, signal->name), label);
  } else if (kind == FACE_WORD) {
    (void)snprintf(label, sizeof label, "STOP");
  } else if (kind == FACE_OTHER) {
    code_label(map, signal, label);
  }
  signal->face = find_face(error, map, kind, label);
}

typedef struct {
  const char *word;
  ObjectKind kind;
} KindWord;

static ObjectKind object_kind(const Map *map, const Object *object) {
  static const KindWord TYPES[] = {
      {"pole", OBJECT_POLE},
      {"streetLamp", OBJECT_POLE},
      {"tree", OBJECT_TREE},
      {"vegetation", OBJECT_BUSH},
      {"building", OBJECT_BUILDING},
      {"barrier", OBJECT_BARRIER},
      {"soundBarrier", OBJECT_BARRIER},
      {"railing", OBJECT_RAILING},
      {"trafficIsland", OBJECT_ISLAND},
      {"patch", OBJECT_PATCH},
      {"roadSurface", OBJECT_PATCH},
      {"crosswalk", OBJECT_CROSSWALK},
      {"parkingSpace", OBJECT_PARKING},
      {"roadMark", OBJECT_PAINT},
  };
  // Looked for in the type, subtype and name of an object whose type says nothing.
  static const KindWord HINTS[] = {
      {"stencil", OBJECT_PAINT},     {"arrow", OBJECT_PAINT},         {"stopline", OBJECT_PAINT},
      {"SolidSingle", OBJECT_PAINT}, {"SolidDouble", OBJECT_PAINT},   {"DashedSingle", OBJECT_PAINT},
      {"chevron", OBJECT_HATCHING},  {"crosshatch", OBJECT_HATCHING}, {"crosswalk", OBJECT_CROSSWALK},
      {"pole", OBJECT_POLE},         {"post", OBJECT_POLE},           {"lamp", OBJECT_POLE},
      {"light", OBJECT_POLE},        {"mastarm", OBJECT_POLE},        {"guardrail", OBJECT_RAILING},
      {"house", OBJECT_BUILDING},    {"building", OBJECT_BUILDING},   {"tree", OBJECT_TREE},
  };
  Slice type = map_slice(map, object->type), subtype = map_slice(map, object->subtype),
        name = map_slice(map, object->name);
  if (slice_is(type, "barrier") && (slice_contains(subtype, "rail") || slice_contains(name, "rail")))
    return OBJECT_RAILING;
  for (size_t i = 0; i < LENGTH_OF(TYPES); i++) {
    if (slice_is(type, TYPES[i].word)) return TYPES[i].kind;
  }
  if (object->parking_access) return OBJECT_PARKING;
  if (find_word(OBJECT_TYPES, type) != NONE && !slice_is(type, "none") && !slice_is(type, "obstacle"))
    return OBJECT_PLAIN;
  if (slice_starts_with(name, "Speed_") && first_number(name) > 0) return OBJECT_SIGN;
  for (size_t i = 0; i < LENGTH_OF(HINTS); i++) {
    const char *word = HINTS[i].word;
    if (!slice_contains(type, word) && !slice_contains(subtype, word) && !slice_contains(name, word)) continue;
    bool is_paint =
        HINTS[i].kind == OBJECT_PAINT || HINTS[i].kind == OBJECT_HATCHING || HINTS[i].kind == OBJECT_CROSSWALK;
    if (HINTS[i].kind == OBJECT_TREE && slice_contains(name, "street")) continue;
    if (!is_paint || !(object->height > 0.1)) return HINTS[i].kind;
  }
  return OBJECT_PLAIN;
}

void classify_object(xodr_error *error, Map *map, Object *object) {
  object->kind = (uint8_t)object_kind(map, object);
  Slice name = map_slice(map, object->name), subtype = map_slice(map, object->subtype);
  char label[MAX_LABEL] = "";
  if (slice_contains(name, "yellow")) object->color = COLOR_YELLOW;
  if (object->kind == OBJECT_SIGN) {
    (void)snprintf(label, sizeof label, "%.0f", first_number(name));
    object->face = find_face(error, map, FACE_SPEED_LIMIT, label);
  }
  if (object->kind != OBJECT_PAINT || object->outlines.count) return;
  if (slice_contains(subtype, "arrow") || slice_contains(name, "arrow")) {
    arrow_label(slice_contains(subtype, "arrow") ? subtype : name, label);
    object->face = find_face(error, map, FACE_ARROW, label);
  } else if (slice_starts_with(name, "Stencil_")) {
    (void)snprintf(label, sizeof label, "%s", name.chars + strlen("Stencil_"));
    object->face = find_face(error, map, FACE_WORD, label);
  }
  if (object->face != NONE) object->kind = OBJECT_STENCIL;
}
