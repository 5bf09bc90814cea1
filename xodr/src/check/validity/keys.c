#include "check/validity/keys.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "check/validity/selection.h"
#include "check/validity/values.h"

// An attribute of the elements at a path, in a range of minor versions.
typedef struct {
  const char *path, *attribute;
  uint32_t from, to;
} Field;

typedef struct {
  const char *scope; // The key is unique within each element at this path.
  Field field;
  const Field *references; // They end with one that has no path.
  bool is_integer; // Then 1 and 01 are the same.
  bool is_optional; // The table of forms lets the attribute be left out, but the key needs it.
} Key;

static const Field TO_ROADS[] = {
    {"junction/connection", "incomingRoad", 5, 9},
    {"junction/connection", "connectingRoad", 5, 9},
    {"junction/connection", "linkedRoad", 8, 9},
    {"junction/crossPath", "roadAtStart", 8, 9},
    {"junction/crossPath", "roadAtEnd", 8, 9},
    {"junction/roadSection", "roadId", 8, 9},
    {"road/signals/signal/positionRoad", "roadId", 5, 9},
    {"road/railroad/switch/mainTrack", "id", 6, 9},
    {"road/railroad/switch/sideTrack", "id", 6, 9},
    {"station/platform/segment", "roadId", 5, 9},
    {NULL},
};
static const Field TO_SIGNALS[] = {
    {"road/signals/signal/dependency", "id", 5, 9},
    {"road/signals/signalReference", "id", 5, 9},
    {"controller/control", "signalId", 5, 9},
    {NULL},
};
// The schema of 1.5 takes the id of a track for that of a switch.
static const Field TO_SWITCHES[] = {
    {"road/railroad/switch/partner", "id", 5, 9},
    {"road/railroad/switch/mainTrack", "id", 5, 5},
    {"road/railroad/switch/sideTrack", "id", 5, 5},
    {NULL},
};
static const Field TO_OUTLINES[] = {{"borders/border", "outlineId", 5, 7}, {NULL}};

static const Key KEYS[] = {
    {"", {"road", "id", 5, 9}, TO_ROADS},
    {"", {"road/objects/object", "id", 5, 9}},
    {"", {"road/objects/tunnel", "id", 5, 9}},
    {"", {"road/objects/bridge", "id", 5, 9}},
    {"", {"road/signals/signal", "id", 5, 9}, TO_SIGNALS},
    {"", {"road/railroad/switch", "id", 5, 9}, TO_SWITCHES},
    {"", {"road/railroad/switch", "name", 5, 9}},
    {"", {"controller", "id", 5, 9}},
    {"", {"junction", "id", 5, 9}},
    {"", {"junction/controller", "id", 8, 9}},
    {"", {"junction/crossPath", "id", 8, 9}, .is_optional = true},
    {"", {"junction/roadSection", "id", 8, 9}, .is_optional = true},
    {"", {"junctionGroup", "id", 5, 9}},
    {"", {"station", "id", 5, 9}},
    {"", {"station/platform", "id", 5, 9}},
    {"junction", {"connection", "id", 5, 9}},
    {"road/lanes/laneSection", {"*/lane", "id", 5, 7}, .is_integer = true},
    {"road/objects/object", {"outline", "id", 5, 5}, TO_OUTLINES, .is_integer = true},
    {"road/objects/object", {"outlines/outline", "id", 6, 7}, TO_OUTLINES, .is_integer = true, .is_optional = true},
};

typedef struct {
  Text id;
  Element element;
} KeyValue;

typedef struct {
  Schema *schema;
  Selection scopes, found;
  ARRAY(KeyValue) ids;
} Keys;

static bool holds(const Schema *schema, const Field *field) {
  return schema->minor >= field->from && schema->minor <= field->to;
}

// Returns NONE if the attribute is missing.
static Text id_of(Document *document, Element element, const char *attribute, bool is_integer) {
  Slice raw = raw_attribute(document, element, attribute);
  if (!raw.chars) return NONE;
  Slice value = decoded_value(document, raw);
  double integer = is_integer ? integer_of(value) : NAN;
  char plain[sizeof "-2147483647"];
  if (fabs(integer) <= INT32_MAX && snprintf(plain, sizeof plain, "%d", (int)integer) > 0) value = slice_of(plain);
  return document_intern(document, value);
}

static int compare_ids(const void *first, const void *second) {
  const KeyValue *a = first, *b = second;
  return (a->id > b->id) - (a->id < b->id);
}

static int compare_entries(const void *first, const void *second) {
  const KeyValue *a = first, *b = second;
  return a->id != b->id ? compare_ids(a, b) : (a->element > b->element) - (a->element < b->element);
}

static void check_unique(Keys *keys, const Key *key, Element scope) {
  Schema *schema = keys->schema;
  Document *document = schema->document;
  keys->found.count = keys->ids.count = 0;
  select_elements(document, scope, key->field.path, &keys->found);
  FOR_RANGE(i, SINCE(keys->found, 0)) {
    Element element = keys->found.items[i];
    KeyValue entry = {id_of(document, element, key->field.attribute, key->is_integer), element};
    if (entry.id != NONE) PUSH(&document->error, keys->ids, entry);
    else if (key->is_optional)
      REPORT(schema, element, "<%s> lacks the attribute %s, which OpenDRIVE 1.%u requires.", name_of(document, element),
             key->field.attribute, schema->minor);
  }
  if (keys->ids.count) qsort(keys->ids.items, keys->ids.count, sizeof(KeyValue), compare_entries);
  for (uint32_t i = 1, first = 0; i < keys->ids.count; i++) {
    KeyValue entry = keys->ids.items[i];
    if (entry.id != keys->ids.items[first].id) first = i;
    else
      REPORT(schema, entry.element, "<%s> has the %s \"%.*s\", which an earlier one has too.",
             name_of(document, entry.element), key->field.attribute, SHOWN(slice_of(text_of(document, entry.id))));
  }
}

static void check_references(Keys *keys, const Key *key, Element scope, const Field *reference) {
  Document *document = keys->schema->document;
  const char *slash = strrchr(key->field.path, '/');
  keys->found.count = 0;
  select_elements(document, scope, reference->path, &keys->found);
  FOR_RANGE(i, SINCE(keys->found, 0)) {
    Element element = keys->found.items[i];
    KeyValue wanted = {id_of(document, element, reference->attribute, key->is_integer)};
    if (wanted.id == NONE) continue;
    if (keys->ids.count && bsearch(&wanted, keys->ids.items, keys->ids.count, sizeof wanted, compare_ids)) continue;
    REPORT(keys->schema, element, "The attribute %s of <%s> is \"%.*s\", but no <%s> has that id.",
           reference->attribute, name_of(document, element), SHOWN(slice_of(text_of(document, wanted.id))),
           slash ? slash + 1 : key->field.path);
  }
}

void check_keys(Schema *schema) {
  Keys keys = {schema};
  for (const Key *key = KEYS; key < KEYS + LENGTH_OF(KEYS); key++) {
    keys.scopes.count = 0;
    if (holds(schema, &key->field)) select_elements(schema->document, ROOT, key->scope, &keys.scopes);
    FOR_RANGE(i, SINCE(keys.scopes, 0)) {
      check_unique(&keys, key, keys.scopes.items[i]);
      for (const Field *reference = key->references; reference && reference->path; reference++) {
        if (holds(schema, reference)) check_references(&keys, key, keys.scopes.items[i], reference);
      }
    }
  }
  free(keys.scopes.items);
  free(keys.found.items);
  free(keys.ids.items);
}
