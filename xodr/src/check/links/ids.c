#include "check/links/ids.h"

#include "check/links/rules.h"

// These are the attributes within a junction or a group of them that name something.
static const struct {
  const char *element, *attribute;
  IdKind kind;
} REFERENCES[] = {
    {"connection", "incomingRoad", ID_ROAD},
    {"connection", "connectingRoad", ID_ROAD},
    {"connection", "linkedRoad", ID_ROAD},
    {"predecessor", "elementId", ID_ROAD},
    {"successor", "elementId", ID_ROAD},
    {"priority", "high", ID_ROAD},
    {"priority", "low", ID_ROAD},
    {"roadSection", "roadId", ID_ROAD},
    {"crossPath", "crossingRoad", ID_ROAD},
    {"crossPath", "roadAtStart", ID_ROAD},
    {"crossPath", "roadAtEnd", ID_ROAD},
    {"segment", "roadId", ID_ROAD},
    {"junctionReference", "junction", ID_JUNCTION},
};

void check_reference(Check *check, Element element, const char *attribute, IdKind kind) {
  Document *document = check->document;
  Text id = attribute_id(document, element, attribute);
  if (!id || find_id(document, kind, id) != NONE) return;
  report_finding(check, &LINK_RULES[LINK_UNKNOWN_TARGET], element,
                 "The attribute %s names the %s \"%.80s\", which does not exist.", attribute,
                 kind == ID_ROAD ? "road" : "junction", text_of(document, id));
}

static void report_duplicate(Check *check, Element element, Element first) {
  Document *document = check->document;
  if (first != NONE && first != element)
    report_finding(check, &LINK_RULES[LINK_DUPLICATE_ID], element, "An earlier <%s> has the id \"%.80s\" too.",
                   name_of(document, element), attribute_text(document, element, "id"));
}

typedef struct {
  Text id;
  Element element;
} ConnectionId;

static int compare_entries(const void *first, const void *second) {
  const ConnectionId *a = first, *b = second;
  return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a->element > b->element) - (a->element < b->element);
}

static void check_connection_ids(Check *check, Element junction) {
  Document *document = check->document;
  ARRAY(ConnectionId) ids = {0};
  FOR_CHILDREN(connection, document, junction, "connection") {
    Text id = attribute_id(document, connection, "id");
    if (id) PUSH(&document->error, ids, (ConnectionId){id, connection});
  }
  if (ids.count) qsort(ids.items, ids.count, sizeof(ConnectionId), compare_entries);
  for (uint32_t i = 1; i < ids.count; i++) {
    if (ids.items[i].id != ids.items[i - 1].id) continue;
    report_duplicate(check, ids.items[i].element, ids.items[i - 1].element);
    soften_finding(check, XODR_WARNING); // Nothing refers to a connection by its id.
  }
  free(ids.items);
}

static void check_references_within(Check *check, Element parent) {
  Document *document = check->document;
  bool is_virtual = attribute_is(document, parent, "type", "virtual");
  for (Element inner = parent + 1; inner < span_of(document, parent)->after; inner++) {
    if (is_named(document, inner, "userData")) inner = span_of(document, inner)->after - 1;
    else {
      for (size_t i = 0; i < LENGTH_OF(REFERENCES); i++) {
        if (!is_named(document, inner, REFERENCES[i].element)) continue;
        // A virtual junction's connections name the road -1 where they have none.
        if (is_virtual && attribute_is(document, inner, REFERENCES[i].attribute, "-1")) continue;
        check_reference(check, inner, REFERENCES[i].attribute, REFERENCES[i].kind);
      }
    }
  }
}

void check_link_ids(Check *check) {
  Document *document = check->document;
  FOR_CHILDREN(road, document, ROOT, "road") {
    report_duplicate(check, road, referred_to(document, ID_ROAD, road, "id"));
    if (!attribute_is(document, road, "junction", "-1")) check_reference(check, road, "junction", ID_JUNCTION);
  }
  FOR_CHILDREN(junction, document, ROOT, "junction") {
    report_duplicate(check, junction, referred_to(document, ID_JUNCTION, junction, "id"));
    check_reference(check, junction, "mainRoad", ID_ROAD);
    check_connection_ids(check, junction);
    check_references_within(check, junction);
  }
  FOR_CHILDREN(group, document, ROOT, "junctionGroup") check_references_within(check, group);
}
