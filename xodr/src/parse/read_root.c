// Reads the children of <OpenDRIVE>. Only controllers are small enough to have no file of their own.
#include "parse/reader.h"

void read_member(Reader *reader) {
  Name id = reader->element == N_control ? N_signalId : reader->element == N_junctionReference ? N_junction : N_id;
  Reference member = {.id = trimmed_attribute(reader, id), .line = reader->line};
  if (reader->element != N_junctionReference) member.type = text_attribute(reader, N_type);
  member.sequence = reader->element == N_controller ? integer_attribute(reader, N_sequence, -1) : -1;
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

static const Rule CONTROLLER_RULES[] = {{N_control, read_member}, {NO_NAME}};
const Rule ROOT_RULES[] = {
    {N_road, open_road, ROAD_RULES, close_road},
    {N_junction, open_junction, JUNCTION_RULES, close_junction},
    {N_controller, open_controller, CONTROLLER_RULES, close_controller},
    {N_header, read_header, HEADER_RULES},
    {N_junctionGroup, open_junction_group, JUNCTION_GROUP_RULES},
    {N_station, open_station, STATION_RULES},
    {N_geoReference, open_text, NULL, close_geo_reference}, // Some converters put it here.
    {NO_NAME},
};
