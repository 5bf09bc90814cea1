// Checks the connections and priorities of junctions.
#include "check/asam/audits.h"
#include "document/staging.h"

typedef struct {
  Text connecting, incoming;
  Element element;
} WrittenConnection;

typedef ARRAY(WrittenConnection) WrittenConnections;

// Whether the connecting road's own links, at this end, say all that the connection does.
static bool fits_end(Document *document, const Survey *survey, Element connection, Tip connecting) {
  uint32_t incoming = road_tip(survey, connecting)->target.index;
  if (incoming == NONE || incoming != road_named(document, survey, connection, "incomingRoad")) return false;
  FOR_CHILDREN(link, document, connection, "laneLink") {
    Tip lane = {lane_at(survey, connecting, attribute_number(document, link, "to")), connecting.end};
    if (lane.index == NONE || !links_to(survey, lane, attribute_number(document, link, "from"))) return false;
  }
  return true;
}

static void check_contact(Audit *audit, const Survey *survey, WrittenConnection connection) {
  Document *document = audit->document;
  if (!audit->rules[START_LINKAGE] && !audit->rules[END_LINKAGE]) return;
  Tip own = contact_of(document, survey, connection.element, "connectingRoad");
  if (own.index == NONE || !connection.incoming) return;
  Element link = road_tip(survey, own)->link;
  Text linked = attribute_id(document, link, "elementId");
  if (!linked || linked == connection.incoming || !attribute_is(document, link, "elementType", "road") ||
      !has_attribute(document, link, "contactPoint"))
    return;
  REPORT(audit, own.end == AT_START ? START_LINKAGE : END_LINKAGE, connection.element,
         "The connection comes from road \"%.60s\", but the %s of road \"%.60s\" is road \"%.60s\".",
         text_of(document, connection.incoming), link_name(own.end), text_of(document, connection.connecting),
         text_of(document, linked));
  if (fits_end(document, survey, connection.element, (Tip){own.index, other_end(own.end)}) && offer_fix(audit->check))
    stage_attribute(document, connection.element, "contactPoint", own.end == AT_START ? "end" : "start");
}

static void check_incoming(Audit *audit, const Survey *survey, WrittenConnection connection) {
  uint32_t index = road_named(audit->document, survey, connection.element, "incomingRoad");
  if (index == NONE || !survey->roads.items[index].is_connecting) return;
  REPORT(audit, INCOMING_IS_CONNECTING, connection.element,
         "The incoming road \"%.60s\" is itself a connecting road of junction \"%.60s\".",
         text_of(audit->document, connection.incoming),
         attribute_text(audit->document, survey->roads.items[index].element, "junction"));
}

static int compare_connections(const void *first, const void *second) {
  const WrittenConnection *a = first, *b = second;
  if (a->connecting != b->connecting) return a->connecting > b->connecting ? 1 : -1;
  if (a->incoming != b->incoming) return a->incoming > b->incoming ? 1 : -1;
  return (a->element > b->element) - (a->element < b->element);
}

static void check_repeats(Audit *audit, WrittenConnections *connections) {
  Document *document = audit->document;
  if (connections->count) qsort(connections->items, connections->count, sizeof(WrittenConnection), compare_connections);
  for (uint32_t i = 1; i < connections->count; i++) {
    const WrittenConnection *own = &connections->items[i], *before = own - 1;
    if (!own->connecting || own->connecting != before->connecting) continue;
    REPORT(audit, ONE_CONNECTION, own->element, "The connecting road \"%.60s\" also has the connection \"%.60s\".",
           text_of(document, own->connecting), id_of(audit, before->element));
    if (own->incoming && own->incoming == before->incoming)
      REPORT(audit, ONE_LINK_TO_INCOMING, own->element,
             "The connection \"%.60s\" already leads from road \"%.60s\" to road \"%.60s\".",
             id_of(audit, before->element), text_of(document, own->incoming), text_of(document, own->connecting));
  }
}

// Whether a lane's traffic may drive towards this end of it.
static bool flows_to(Document *document, const Survey *survey, uint32_t index, End end) {
  const SurveyedLane *lane = &survey->lanes.items[index];
  if (attribute_is(document, lane->element, "direction", "both")) return true;
  bool follows_s = (lane->id > 0) == attribute_is(document, road_of(survey, index)->element, "rule", "LHT");
  if (attribute_is(document, lane->element, "direction", "reversed")) follows_s = !follows_s;
  return follows_s == (end == AT_END);
}

static void check_direction(Audit *audit, const Survey *survey, const Joint *joint) {
  Document *document = audit->document;
  if (flows_to(document, survey, joint->from.index, joint->from.end) &&
      flows_to(document, survey, joint->to.index, other_end(joint->to.end)))
    return;
  REPORT(audit, ONE_LINK_TO_INCOMING, joint->element,
         "The link from lane %d of road \"%.60s\" to lane %d of road \"%.60s\" runs against the traffic.",
         surveyed_id(survey, joint->from), id_of(audit, road_of(survey, joint->from.index)->element),
         surveyed_id(survey, joint->to), id_of(audit, road_of(survey, joint->to.index)->element));
}

static void check_priority(Audit *audit, Element priority) {
  static const char *const NAMES[] = {"high", "low"};
  for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
    if (!attribute_id(audit->document, priority, NAMES[i]))
      REPORT(audit, PRIORITY_PAIR, priority, "The priority names no road in its attribute %s.", NAMES[i]);
  }
}

void audit_junctions(Audit *audit, const Survey *survey) {
  Document *document = audit->document;
  WrittenConnections connections = {0};
  FOR_CHILDREN(junction, document, ROOT, "junction") {
    FOR_CHILDREN(priority, document, junction, "priority") check_priority(audit, priority);
    FOR_CHILDREN(element, document, junction, "connection") {
      WrittenConnection connection = {attribute_id(document, element, "connectingRoad"),
                                      attribute_id(document, element, "incomingRoad"), element};
      check_incoming(audit, survey, connection);
      check_contact(audit, survey, connection);
      PUSH(audit->error, connections, connection);
    }
  }
  check_repeats(audit, &connections);
  free(connections.items);
  for (uint32_t i = 0; audit->rules[ONE_LINK_TO_INCOMING] && i < survey->joints.count; i++) {
    if (survey->joints.items[i].kind == INTO_JUNCTION) check_direction(audit, survey, &survey->joints.items[i]);
  }
}
