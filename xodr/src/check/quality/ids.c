// Finds ids that are used twice, and references other than links that lead nowhere.
#include "check/quality/quality.h"
#include "model/map.h"

enum { DUPLICATE, SHARED, EMPTY, DANGLING };

static const Rule RULES[] = {
    [DUPLICATE] = {"laneway:id.duplicate", XODR_ERROR, "No two roads, junctions, signals or controllers share an id."},
    [SHARED] = {"laneway:id.shared_by_objects", XODR_WARNING, "No two objects share an id."},
    [EMPTY] = {"laneway:id.empty", XODR_WARNING, "An id is not empty."},
    [DANGLING] = {"laneway:id.dangling_reference", XODR_ERROR, "What a reference names is in the file."},
};

static const char *const KINDS[] = {[ID_ROAD] = "road",
                                    [ID_JUNCTION] = "junction",
                                    [ID_SIGNAL] = "signal",
                                    [ID_OBJECT] = "object",
                                    [ID_CONTROLLER] = "controller"};

// An attribute that holds the id of another element.
typedef struct {
  const char *element, *attribute;
  IdKind kind;
} Pointer;

static const Pointer POINTERS[] = {{"signalReference", "id", ID_SIGNAL},
                                   {"objectReference", "id", ID_OBJECT},
                                   {"dependency", "id", ID_SIGNAL},
                                   {"control", "signalId", ID_SIGNAL},
                                   {"positionRoad", "roadId", ID_ROAD},
                                   {"priority", "high", ID_ROAD},
                                   {"priority", "low", ID_ROAD},
                                   {"roadSection", "roadId", ID_ROAD},
                                   {"segment", "roadId", ID_ROAD},
                                   {"crossPath", "crossingRoad", ID_ROAD},
                                   {"crossPath", "roadAtStart", ID_ROAD},
                                   {"crossPath", "roadAtEnd", ID_ROAD},
                                   {"mainTrack", "id", ID_ROAD},
                                   {"sideTrack", "id", ID_ROAD},
                                   {"junctionReference", "junction", ID_JUNCTION}};

typedef struct {
  Check *check;
  Text pointing[LENGTH_OF(POINTERS)]; // These are the names of the pointers' elements.
} Walk;

// A missing id is a matter of validity.
static void check_id(Check *check, IdKind kind, Element element) {
  Document *document = check->document;
  Text id = attribute_id(document, element, "id");
  Element first = find_id(document, kind, id);
  if (!id && has_attribute(document, element, "id"))
    report_finding(check, &RULES[EMPTY], element, "<%s> has an empty id, so nothing can refer to it.", KINDS[kind]);
  if (first != NONE && first != element)
    report_finding(check, &RULES[kind == ID_OBJECT ? SHARED : DUPLICATE], element,
                   "An earlier <%s> has the id \"%.60s\" too, so references cannot tell them apart.", KINDS[kind],
                   text_of(document, id));
}

static void check_reference(Check *check, Element element, const char *attribute, IdKind kind) {
  Document *document = check->document;
  if (!has_attribute(document, element, attribute) || referred_to(document, kind, element, attribute) != NONE) return;
  // The map also knows the signs on boards, bridges and tunnels, and ids with spaces around them.
  const Map *map = document_map(document);
  const char *id = attribute_text(document, element, attribute);
  Text known = map ? text_find(&map->texts, slice_trim(slice_of(id))) : 0;
  if (known && map_find(map, kind, known) != NONE) return;
  report_finding(check, &RULES[DANGLING], element, "<%s> names the <%s> \"%.60s\", which is not in the file.",
                 name_of(document, element), KINDS[kind], id);
}

static void check_inner(const Walk *walk, Element parent) {
  Document *document = walk->check->document;
  FOR_INNER(element, document, parent) {
    if (is_named(document, element, "userData") || is_named(document, element, "connection")) {
      element = span_of(document, element)->after - 1;
      continue;
    }
    for (size_t i = 0; i < LENGTH_OF(POINTERS); i++) {
      if (span_of(document, element)->name == walk->pointing[i])
        check_reference(walk->check, element, POINTERS[i].attribute, POINTERS[i].kind);
    }
    if (is_named(document, element, "controller")) check_reference(walk->check, element, "id", ID_CONTROLLER);
    if (is_named(document, element, "reference"))
      check_reference(walk->check, element, "elementId",
                      attribute_is(document, element, "elementType", "object") ? ID_OBJECT : ID_SIGNAL);
  }
}

static void check_road(const Walk *walk, Element road) {
  Document *document = walk->check->document;
  check_id(walk->check, ID_ROAD, road);
  FOR_CHILDREN(part, document, road, NULL) {
    bool has_signals = is_named(document, part, "signals");
    if (!has_signals && !is_named(document, part, "objects") && !is_named(document, part, "railroad")) continue;
    IdKind kind = has_signals ? ID_SIGNAL : ID_OBJECT;
    FOR_CHILDREN(item, document, part, KINDS[kind]) check_id(walk->check, kind, item);
    check_inner(walk, part);
  }
}

static void run(Check *check) {
  Document *document = check->document;
  Walk walk = {check};
  for (size_t i = 0; i < LENGTH_OF(POINTERS); i++)
    walk.pointing[i] = document_intern(document, slice_of(POINTERS[i].element));
  FOR_CHILDREN(element, document, ROOT, NULL) {
    if (is_named(document, element, "junction")) check_id(check, ID_JUNCTION, element);
    if (is_named(document, element, "controller")) check_id(check, ID_CONTROLLER, element);
    if (is_named(document, element, "road")) check_road(&walk, element);
    else if (!is_named(document, element, "userData")) check_inner(&walk, element);
  }
}

const RuleGroup ID_RULES = {RULES, LENGTH_OF(RULES), run};
