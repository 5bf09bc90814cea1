#include "check/links/connections.h"

#include "check/links/meeting.h"
#include "check/links/repairs.h"
#include "check/links/rules.h"
#include "document/staging.h"

// Returns the end of the connecting road that the connection means. The geometry overrules the contact point.
static uint32_t find_contact(Topology *topology, Element connection, uint32_t incoming, uint32_t connecting) {
  uint32_t stated = named_end(topology, connection, connecting);
  bool meets[2];
  for (uint32_t side = START; side <= END; side++) {
    uint32_t end = end_of(connecting, side);
    meets[side] =
        roads_meet(topology, end, end_of(incoming, START)) || roads_meet(topology, end, end_of(incoming, END));
    if (meets[side] && end == stated) return stated;
  }
  if (meets[START] == meets[END]) return stated;
  uint32_t meeting = end_of(connecting, meets[START] ? START : END);
  // The other end may join the middle of the same road.
  if (stated != NONE && !isnan(tip_at(topology, stated)->s)) return stated;
  report_finding(topology->check, &LINK_RULES[LINK_CONTACT_POINT], connection,
                 "The contactPoint should be \"%s\", since road \"%.80s\" meets road \"%.80s\" with that end.",
                 contact_name(meeting), topology->roads.items[connecting].id, topology->roads.items[incoming].id);
  if (offer_fix(topology->check))
    stage_attribute(topology->document, connection, "contactPoint", contact_name(meeting));
  return meeting;
}

// Returns the end of the incoming road that a connection means, or NONE.
static uint32_t find_incoming_end(const Topology *topology, const Join *join, uint32_t incoming) {
  const Tip *tip = tip_at(topology, join->connecting), *tips = topology->roads.items[incoming].tips;
  if (tip->road == incoming) return tip->next;
  uint32_t meeting = meeting_end(topology, join->connecting, incoming);
  bool at_start = tips[START].junction == join->junction, at_end = tips[END].junction == join->junction;
  return meeting != NONE || at_start == at_end ? meeting : end_of(incoming, at_start ? START : END);
}

// Checks that one of a connection's ends links to the junction, if that is direct, or else to the other end.
static void check_link_back(Topology *topology, const Join *join, uint32_t end, uint32_t other) {
  const WrittenJunction *junction = &topology->junctions.items[join->junction];
  Tip *tip = tip_at(topology, end);
  const char *id = road_at(topology, end)->id;
  bool is_direct = junction->type == JUNCTION_DIRECT, meets = roads_meet(topology, end, other);
  if (tip->link == NONE) {
    if (tip->is_reported) return;
    tip->is_reported = true;
    report_finding(topology->check, &LINK_RULES[LINK_ONE_SIDED], join->element,
                   "A connection of junction \"%.80s\" joins road \"%.80s\", but that has no %s.", junction->id, id,
                   link_name(end));
    if (!meets || !offer_fix(topology->check)) return;
    if (is_direct) stage_junction_link(topology, end, join->junction);
    else stage_road_link(topology, end, other);
    return;
  }
  if ((tip->road == NONE && tip->junction == NONE) || (other != NONE && tip->road == other / 2)) return;
  if (is_direct ? tip->junction == join->junction : meets && tip->junction != NONE) return;
  report_finding(topology->check, &LINK_RULES[LINK_CONTRADICTORY], join->element,
                 "The connection comes from road \"%.80s\", but the %s of road \"%.80s\" is the %s \"%.80s\".",
                 attribute_text(topology->document, join->element, "incomingRoad"), link_name(end), id,
                 tip->road == NONE ? "junction" : "road", attribute_text(topology->document, tip->link, "elementId"));
}

static void check_connection(Topology *topology, uint32_t index, Element connection) {
  const WrittenJunction *junction = &topology->junctions.items[index];
  Document *document = topology->document;
  bool is_direct = junction->type == JUNCTION_DIRECT;
  bool is_linked = has_attribute(document, connection, "linkedRoad");
  uint32_t incoming = named_road(topology, connection, "incomingRoad");
  uint32_t connecting = named_road(topology, connection, is_linked ? "linkedRoad" : "connectingRoad");
  for (uint32_t side = START; side <= END && incoming != NONE; side++) {
    Tip *tip = &topology->roads.items[incoming].tips[side];
    tip->is_reached |= tip->junction == index;
  }
  // A virtual connection has no road of its own.
  if (connecting == NONE || attribute_is(document, connection, "type", "virtual")) return;
  const WrittenRoad *road = &topology->roads.items[connecting];
  if (!is_direct && !is_linked && road->junction != index) {
    if (road->junction != NONE || !road->is_connecting)
      report_finding(topology->check, &LINK_RULES[LINK_FOREIGN_ROAD], connection,
                     "Junction \"%.80s\" connects by road \"%.80s\", whose attribute junction is \"%.80s\".",
                     junction->id, road->id, attribute_text(document, road->element, "junction"));
    return;
  }
  Join join = {NONE, named_end(topology, connection, connecting), connection, index};
  if (incoming != NONE) join.connecting = find_contact(topology, connection, incoming, connecting);
  if (join.connecting == NONE) return;
  Tip *tip = tip_at(topology, join.connecting);
  tip->is_reached = true;
  if (incoming != NONE && (tip->road != incoming || tip->next != NONE)) {
    join.incoming = find_incoming_end(topology, &join, incoming);
    check_link_back(topology, &join, join.connecting, join.incoming);
    if (join.incoming == NONE) return;
    tip_at(topology, join.incoming)->is_reached = true;
    if (is_direct) check_link_back(topology, &join, join.incoming, join.connecting);
    else if (tip->road != NONE && tip->road != incoming && !roads_meet(topology, join.connecting, join.incoming))
      return;
  }
  PUSH(&document->error, topology->joins, join);
}

static int compare_joins_and_places(const void *first, const void *second) {
  const Join *a = first, *b = second;
  int order = compare_joins(a, b);
  return order ? order : (a->element > b->element) - (a->element < b->element);
}

void check_connections(Topology *topology) {
  // Junctions with one id count as one, so that the connections of the second are not missed.
  FOR_CHILDREN(junction, topology->document, ROOT, "junction") {
    uint32_t index = named_junction(topology, junction, "id");
    if (index == NONE) continue;
    FOR_CHILDREN(connection, topology->document, junction, "connection") check_connection(topology, index, connection);
  }
  if (topology->joins.count)
    qsort(topology->joins.items, topology->joins.count, sizeof(Join), compare_joins_and_places);
}
