#include "check/links/repairs.h"

#include "check/links/meeting.h"
#include "document/staging.h"

// Starts a <predecessor> or a <successor>, within a new <link> if the road or lane has none. Returns the parent.
static Element open_link(Document *document, XmlWriter *writer, Element owner, uint32_t end) {
  Element link = first_child(document, owner, "link");
  if (link == NONE) xml_open(writer, "link");
  xml_open(writer, link_name(end));
  return link == NONE ? owner : link;
}

void stage_junction_link(const Topology *topology, uint32_t from, uint32_t junction) {
  XmlWriter writer = {&topology->document->error};
  Element parent = open_link(topology->document, &writer, road_at(topology, from)->element, from);
  xml_attribute(&writer, "elementType", "junction");
  xml_attribute(&writer, "elementId", topology->junctions.items[junction].id);
  stage_written(topology->document, parent, &writer);
}

void stage_road_link(const Topology *topology, uint32_t from, uint32_t to) {
  const WrittenRoad *road = road_at(topology, from), *other = road_at(topology, to);
  if (other->junction != NONE && !road->is_connecting) {
    stage_junction_link(topology, from, other->junction);
    return;
  }
  XmlWriter writer = {&topology->document->error};
  Element parent = open_link(topology->document, &writer, road->element, from);
  xml_attribute(&writer, "elementType", "road");
  xml_attribute(&writer, "elementId", other->id);
  xml_attribute(&writer, "contactPoint", contact_name(to));
  stage_written(topology->document, parent, &writer);
}

void stage_lane_link(const Topology *topology, uint32_t from, uint32_t to) {
  XmlWriter writer = {&topology->document->error};
  Element parent = open_link(topology->document, &writer, lane_at(topology, from)->element, from);
  xml_number(&writer, "id", lane_at(topology, to)->id);
  stage_written(topology->document, parent, &writer);
}

static void write_lane_link(const Topology *topology, XmlWriter *writer, uint32_t from, uint32_t to) {
  xml_open(writer, "laneLink");
  xml_number(writer, "from", lane_at(topology, from)->id);
  xml_number(writer, "to", lane_at(topology, to)->id);
  xml_close(writer);
}

void stage_connection_lanes(const Topology *topology, Element connection, uint32_t from, uint32_t to) {
  XmlWriter writer = {&topology->document->error};
  write_lane_link(topology, &writer, from, to);
  stage_written(topology->document, connection, &writer);
}

uint32_t feeder_of(const Topology *topology, const Join *join, uint32_t lane_end) {
  // One connection of a direct junction serves both directions.
  bool is_listed = topology->junctions.items[join->junction].type == JUNCTION_DIRECT
                       ? use_carries_traffic(lane_at(topology, lane_end)->use)
                       : is_entry(topology, lane_end);
  return is_listed ? continuation_of(topology, lane_end, lanes_at(topology, join->incoming), join->incoming % 2) : NONE;
}

void stage_connection(Topology *topology, uint32_t junction, uint32_t incoming, uint32_t connecting) {
  WrittenJunction *owner = &topology->junctions.items[junction];
  XmlWriter writer = {&topology->document->error};
  xml_open(&writer, "connection");
  xml_number(&writer, "id", owner->free_id++);
  xml_attribute(&writer, "incomingRoad", road_at(topology, incoming)->id);
  xml_attribute(&writer, owner->type == JUNCTION_DIRECT ? "linkedRoad" : "connectingRoad",
                road_at(topology, connecting)->id);
  xml_attribute(&writer, "contactPoint", contact_name(connecting));
  FOR_RANGE(i, lanes_at(topology, connecting)) {
    uint32_t to = end_of(i, connecting % 2),
             from = feeder_of(topology, &(Join){incoming, connecting, NONE, junction}, to);
    if (from != NONE) write_lane_link(topology, &writer, from, to);
  }
  stage_written(topology->document, owner->element, &writer);
}
