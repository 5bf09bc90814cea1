#include "check/validity/assertions.h"

#include "check/validity/selection.h"

enum { RADIUS = 1, MATERIAL = 2, SURFACE = 4, PARKING = 8, SKELETON = 16 };
// These are the children for which the bits after RADIUS stand.
static const char *const PARTS[] = {"material", "surface", "parkingSpace", "skeleton"};

typedef enum { REPEATS_ANYHOW, REPEATS_UNBROKEN, REPEATS_APART } Repetition;

static const struct {
  const char *type;
  uint32_t forbidden;
  Repetition repetition;
} OBJECT_TYPES[] = {
    {"barrier", RADIUS | MATERIAL | SURFACE | PARKING | SKELETON, REPEATS_UNBROKEN},
    {"building", MATERIAL | SURFACE | PARKING | SKELETON, REPEATS_APART},
    {"crosswalk", RADIUS | PARKING | SKELETON, REPEATS_APART},
    {"gantry", RADIUS | MATERIAL | SURFACE | PARKING, REPEATS_APART},
    {"obstacle", MATERIAL | SURFACE | PARKING | SKELETON, REPEATS_APART},
    {"parkingSpace", RADIUS | SKELETON, REPEATS_APART},
    {"pole", MATERIAL | SURFACE | PARKING, REPEATS_APART},
    {"roadMark", RADIUS | PARKING | SKELETON, REPEATS_APART},
    {"roadSurface", PARKING | SKELETON, REPEATS_APART},
    {"trafficIsland", SURFACE | PARKING | SKELETON, REPEATS_ANYHOW},
    {"tree", MATERIAL | SURFACE | PARKING, REPEATS_APART},
    {"vegetation", MATERIAL | SURFACE | PARKING | SKELETON, REPEATS_APART},
};

// One <repeat> with a fitting distance is enough for the schema.
static void check_repeats(Schema *schema, Element object, const char *type, Repetition repetition) {
  Element unfit = NONE;
  FOR_CHILDREN(repeat, schema->document, object, "repeat") {
    double distance = attribute_number(schema->document, repeat, "distance");
    if (repetition == REPEATS_UNBROKEN ? distance == 0 : distance > 0) return;
    if (unfit == NONE && distance >= 0) unfit = repeat;
  }
  if (unfit == NONE || repetition == REPEATS_ANYHOW) return;
  if (repetition == REPEATS_UNBROKEN)
    REPORT(schema, unfit, "Since version 1.8, an object of the type %s must repeat with a distance of 0.", type);
  else REPORT(schema, unfit, "Since version 1.8, an object of the type %s must repeat with a distance above 0.", type);
}

// An outline is named either by an attribute or by its corners.
static void check_corners(Schema *schema, Element group, const char *name, const char *attribute) {
  FOR_CHILDREN(element, schema->document, group, name) {
    uint32_t count = count_children(schema->document, element, "cornerReference");
    if (has_attribute(schema->document, element, attribute) ? count > 0 : count < 2)
      REPORT(
          schema, element,
          "Since version 1.8, <%s> needs either the attribute %s or at least two of <cornerReference>, and not both.",
          name, attribute);
  }
}

static void check_object(Schema *schema, Element object) {
  Document *document = schema->document;
  bool has_radius = has_attribute(document, object, "radius"), has_width = has_attribute(document, object, "width");
  if (has_width != has_attribute(document, object, "length") || (has_radius && has_width))
    REPORT(schema, object, "Since version 1.8, an object has either a radius, or both a width and a length, or none.");
  check_corners(schema, first_child(document, object, "markings"), "marking", "side");
  check_corners(schema, first_child(document, object, "borders"), "border", "useCompleteOutline");
  Slice own_type = slice_of(attribute_text(document, object, "type"));
  for (size_t i = 0; i < LENGTH_OF(OBJECT_TYPES); i++) {
    const char *type = OBJECT_TYPES[i].type;
    if (!slice_equals(own_type, type)) continue;
    if (has_radius && OBJECT_TYPES[i].forbidden & RADIUS)
      REPORT(schema, object, "Since version 1.8, an object of the type %s may not have a radius.", type);
    for (size_t part = 0; part < LENGTH_OF(PARTS); part++) {
      Element child = OBJECT_TYPES[i].forbidden & MATERIAL << part ? first_child(document, object, PARTS[part]) : NONE;
      if (child != NONE)
        REPORT(schema, child, "Since version 1.8, an object of the type %s may not hold <%s>.", type, PARTS[part]);
    }
    check_repeats(schema, object, type, OBJECT_TYPES[i].repetition);
  }
}

static void check_signal(Schema *schema, Element signal) {
  Document *document = schema->document;
  if (!attribute_is(document, signal, "type", "multiBoard")) return;
  if (!attribute_is(document, signal, "dynamic", "yes") || first_child(document, signal, "staticBoard") == NONE ||
      first_child(document, signal, "vmsBoard") == NONE)
    REPORT(schema, signal, "Since version 1.8, a multiBoard must be dynamic, and hold <staticBoard> and <vmsBoard>.");
}

static void check_profile(Schema *schema, Element profile) {
  static const char *const RIVALS[] = {"superelevation", "shape"};
  Element surface = first_child(schema->document, profile, "crossSectionSurface");
  for (size_t i = 0; i < LENGTH_OF(RIVALS) && surface != NONE; i++) {
    if (first_child(schema->document, profile, RIVALS[i]) != NONE)
      REPORT(schema, surface, "Since version 1.8, a road may not have both <%s> and <%s>.", RIVALS[i],
             "crossSectionSurface");
  }
}

static void check_lanes(Schema *schema, Element lanes) {
  bool is_permanent = attribute_is(schema->document, lanes, "layer", "permanent");
  FOR_CHILDREN(section, schema->document, lanes, "laneSection") {
    if (is_permanent && schema->minor > FIRST_CONDITIONAL && has_attribute(schema->document, section, "length"))
      REPORT(schema, section, "Since version 1.9, a lane section may have a length, but not in the permanent layer.");
  }
  if (first_child(schema->document, lanes, "laneOffset") == NONE) return;
  FOR_INNER(inner, schema->document, lanes) {
    if (!is_named(schema->document, inner, "border")) continue;
    REPORT(schema, inner, "Since version 1.8, a road may not have both <%s> and <%s>.", "laneOffset", "border");
    return;
  }
}

void check_assertions(Schema *schema) {
  static const struct {
    const char *path;
    void (*check)(Schema *schema, Element element);
  } ASSERTIONS[] = {{"*/objects/object", check_object},
                    {"road/signals/signal", check_signal},
                    {"road/lateralProfile", check_profile},
                    {"road/lanes", check_lanes}};
  Selection found = {0};
  for (size_t i = 0; i < LENGTH_OF(ASSERTIONS) && schema->minor >= FIRST_CONDITIONAL; i++) {
    found.count = 0;
    select_elements(schema->document, ROOT, ASSERTIONS[i].path, &found);
    FOR_RANGE(k, SINCE(found, 0)) ASSERTIONS[i].check(schema, found.items[k]);
  }
  free(found.items);
}
