// Reads the children of <OpenDRIVE> other than roads: the header, junctions and controllers.
#include "model/vocabulary.h"
#include "parse/reader.h"

static void read_header(Reader *reader) {
  Header *header = &reader->map->header;
  header->major = integer_attribute(reader, N_revMajor, 0);
  header->minor = integer_attribute(reader, N_revMinor, 0);
  header->name = text_attribute(reader, N_name);
  header->vendor = text_attribute(reader, N_vendor);
}

static void read_offset(Reader *reader) {
  Header *header = &reader->map->header;
  header->has_offset = true;
  header->offset.x = number_attribute(reader, N_x, 0);
  header->offset.y = number_attribute(reader, N_y, 0);
  header->offset.z = number_attribute(reader, N_z, 0);
  header->offset_heading = number_attribute(reader, N_hdg, 0);
}

static void open_geo_reference(Reader *reader) {
  sax_want_text(&reader->sax, true);
  reader->characters.count = 0;
}

static void close_geo_reference(Reader *reader) {
  sax_want_text(&reader->sax, false);
  Slice text = slice_trim((Slice){reader->characters.items, reader->characters.count});
  reader->map->header.geo_reference = text_intern(reader->error, &reader->map->texts, text);
}

static void open_junction(Reader *reader) {
  Map *map = reader->map;
  Junction *junction = &reader->junction;
  *junction = (Junction){
      .line = reader->line, .connections = {map->connections.count, 0}, .references = {map->references.count, 0}};
  junction->id = trimmed_attribute(reader, N_id);
  junction->name = text_attribute(reader, N_name);
  junction->type = text_intern(reader->error, &map->texts,
                               slice_of(JUNCTION_TYPES[enum_attribute(reader, N_type, JUNCTION_TYPES, 0)]));
}

static void close_junction(Reader *reader) {
  CLOSE_RANGE(reader->junction.connections, reader->map->connections);
  CLOSE_RANGE(reader->junction.references, reader->map->references);
  PUSH(reader->error, reader->map->junctions, reader->junction);
}

static void open_connection(Reader *reader) {
  static const char *const ENDS[] = {"start", "end", NULL};
  Connection *connection = &reader->connection;
  *connection = (Connection){.line = reader->line, .connection_lanes = {reader->map->connection_lanes.count, 0}};
  connection->incoming_s = connection->connecting_s = NAN;
  connection->incoming = trimmed_attribute(reader, N_incomingRoad);
  connection->connecting =
      trimmed_attribute(reader, attribute(reader, N_linkedRoad).length ? N_linkedRoad : N_connectingRoad);
  connection->contact = (uint8_t)enum_attribute(reader, N_contactPoint, ENDS, UNKNOWN_END);
}

static void close_connection(Reader *reader) {
  CLOSE_RANGE(reader->connection.connection_lanes, reader->map->connection_lanes);
  PUSH(reader->error, reader->map->connections, reader->connection);
}

static void read_virtual_end(Reader *reader) {
  Connection *connection = &reader->connection;
  bool is_incoming = reader->element == N_predecessor;
  *(is_incoming ? &connection->incoming : &connection->connecting) = trimmed_attribute(reader, N_elementId);
  *(is_incoming ? &connection->incoming_s : &connection->connecting_s) = required_attribute(reader, N_elementS);
}

static void read_connection_lane(Reader *reader) {
  ConnectionLane lane = {.from = integer_attribute(reader, N_from, 0), .line = reader->line};
  lane.to = integer_attribute(reader, N_to, 0);
  PUSH(reader->error, reader->map->connection_lanes, lane);
}

// Reads a junction's <controller>, or a controller's <control>.
static void read_member(Reader *reader) {
  Reference member = {.id = trimmed_attribute(reader, reader->element == N_control ? N_signalId : N_id),
                      .line = reader->line};
  member.type = text_attribute(reader, N_type);
  PUSH(reader->error, reader->map->references, member);
}

static void open_controller(Reader *reader) {
  Controller *controller = &reader->controller;
  *controller = (Controller){
      .id = trimmed_attribute(reader, N_id), .line = reader->line, .references = {reader->map->references.count, 0}};
  controller->name = text_attribute(reader, N_name);
  controller->sequence = number_attribute(reader, N_sequence, NAN);
}

static void close_controller(Reader *reader) {
  CLOSE_RANGE(reader->controller.references, reader->map->references);
  PUSH(reader->error, reader->map->controllers, reader->controller);
}

static const Rule HEADER_RULES[] = {
    {N_geoReference, open_geo_reference, NULL, close_geo_reference}, {N_offset, read_offset}, {NO_NAME}};
static const Rule CONNECTION_RULES[] = {
    {N_laneLink, read_connection_lane}, {N_predecessor, read_virtual_end}, {N_successor, read_virtual_end}, {NO_NAME}};
static const Rule CONTROLLER_RULES[] = {{N_control, read_member}, {NO_NAME}};
static const Rule JUNCTION_RULES[] = {
    {N_connection, open_connection, CONNECTION_RULES, close_connection},
    {N_controller, read_member},
    {N_surface},
    {NO_NAME},
};
const Rule ROOT_RULES[] = {
    {N_road, open_road, ROAD_RULES, close_road},
    {N_junction, open_junction, JUNCTION_RULES, close_junction},
    {N_controller, open_controller, CONTROLLER_RULES, close_controller},
    {N_header, read_header, HEADER_RULES},
    {N_geoReference, open_geo_reference, NULL, close_geo_reference}, // Some converters put it here.
    {NO_NAME},
};
