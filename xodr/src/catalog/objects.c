// Decides what an object is, from its type and then from the words in its name.
#include <stdio.h>
#include <string.h>

#include "catalog/catalog.h"
#include "catalog/faces.h"
#include "catalog/names.h"
#include "catalog/object_forms.h"
#include "model/vocabulary.h"

typedef struct {
  const char *word;
  ObjectKind kind;
} KindWord;

// These are the standard's types that are drawn in a way of their own.
static const KindWord TYPES[] = {
    {"pole", OBJECT_POLE},
    {"streetLamp", OBJECT_POLE},
    {"tree", OBJECT_TREE},
    {"vegetation", OBJECT_BUSH},
    {"building", OBJECT_BUILDING},
    {"barrier", OBJECT_BARRIER},
    {"soundBarrier", OBJECT_BARRIER},
    {"railing", OBJECT_RAILING},
    {"gantry", OBJECT_GANTRY},
    {"trafficIsland", OBJECT_ISLAND},
    {"patch", OBJECT_PATCH},
    {"roadSurface", OBJECT_PATCH},
    {"crosswalk", OBJECT_CROSSWALK},
    {"parkingSpace", OBJECT_PARKING},
    {"roadMark", OBJECT_PAINT},
};

// These words are looked for in the type, subtype and name of an object whose type says nothing. The first one wins.
static const KindWord HINTS[] = {
    {"stencil", OBJECT_PAINT},     {"arrow", OBJECT_PAINT},         {"stopline", OBJECT_PAINT},
    {"SolidSingle", OBJECT_PAINT}, {"SolidDouble", OBJECT_PAINT},   {"DashedSingle", OBJECT_PAINT},
    {"chevron", OBJECT_HATCHING},  {"crosshatch", OBJECT_HATCHING}, {"crosswalk", OBJECT_CROSSWALK},
    {"pole", OBJECT_POLE},         {"post", OBJECT_POLE},           {"lamp", OBJECT_POLE},
    {"light", OBJECT_POLE},        {"mastarm", OBJECT_POLE},        {"guardrail", OBJECT_RAILING},
    {"house", OBJECT_BUILDING},    {"building", OBJECT_BUILDING},   {"tree", OBJECT_TREE},
    {"stop_line", OBJECT_PAINT},   {"u_turn", OBJECT_PAINT},        {"_merge_", OBJECT_PAINT},
    {"gantry", OBJECT_GANTRY},
};

static ObjectKind hinted_kind(Slice type, Slice subtype, Slice name, double height) {
  for (size_t i = 0; i < LENGTH_OF(HINTS); i++) {
    const char *word = HINTS[i].word;
    ObjectKind kind = HINTS[i].kind;
    if (!slice_contains(type, word) && !slice_contains(subtype, word) && !slice_contains(name, word)) continue;
    // The letters of "tree" are also part of "street".
    if (kind == OBJECT_TREE && slice_contains(name, "street")) continue;
    bool is_paint = kind == OBJECT_PAINT || kind == OBJECT_HATCHING || kind == OBJECT_CROSSWALK;
    if (!is_paint || !(height > MAX_PAINT_HEIGHT)) return kind;
  }
  return OBJECT_PLAIN;
}

static ObjectKind object_kind(const Map *map, const Object *object) {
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
  return hinted_kind(type, subtype, name, object->height);
}

ObjectForm object_form(const Map *map, const Object *object) {
  static const struct {
    const char *word;
    uint8_t kind, form;
  } FORMS[] = {
      // The poles of traffic lights and signals often have "light" or "lamp" in their names too.
      {"traffic", OBJECT_POLE, FORM_USUAL},    {"signal", OBJECT_POLE, FORM_USUAL},
      {"lamp", OBJECT_POLE, FORM_LAMP},        {"light", OBJECT_POLE, FORM_LAMP},
      {"guide", OBJECT_POLE, FORM_GUIDE_POST}, {"delineator", OBJECT_POLE, FORM_GUIDE_POST},
      {"fence", OBJECT_BARRIER, FORM_FENCE},   {"fence", OBJECT_PLAIN, FORM_FENCE},
  };
  const Text texts[] = {object->type, object->subtype, object->name};
  for (size_t i = 0; i < LENGTH_OF(FORMS) * LENGTH_OF(texts); i++) {
    size_t row = i / LENGTH_OF(texts);
    if (object->kind == FORMS[row].kind && slice_contains(map_slice(map, texts[i % LENGTH_OF(texts)]), FORMS[row].word))
      return FORMS[row].form;
  }
  return FORM_USUAL;
}

void classify_object(xodr_error *error, Map *map, Object *object) {
  object->kind = (uint8_t)object_kind(map, object);
  Slice name = map_slice(map, object->name), subtype = map_slice(map, object->subtype);
  char label[LABEL_SIZE] = "";
  if (slice_contains(name, "yellow")) object->color = COLOR_YELLOW;
  if (object->kind == OBJECT_SIGN) {
    (void)snprintf(label, sizeof label, "%.0f", first_number(name));
    object->face = intern_face(error, map, XODR_FACE_SPEED_LIMIT, label, false);
  }
  if (object->kind != OBJECT_PAINT) return;
  bool is_arrow = slice_contains(subtype, "arrow") || slice_contains(name, "arrow") || slice_contains(name, "u_turn") ||
                  slice_contains(name, "_merge_");
  if (is_arrow) object->arrows = arrows_in_name(slice_contains(subtype, "arrow") ? subtype : name);
  // Paint without an outline is drawn as a stencil, if its name says which.
  if (object->outlines.count) return;
  if (is_arrow) {
    arrow_label(object->arrows, label);
    object->face = intern_face(error, map, XODR_FACE_ARROW, label, false);
  } else if (slice_starts_with(name, "Stencil_")) {
    (void)snprintf(label, sizeof label, "%s", name.chars + strlen("Stencil_"));
    object->face = intern_face(error, map, XODR_FACE_WORD, label, false);
  }
  if (object->face != NONE) object->kind = OBJECT_STENCIL;
}
