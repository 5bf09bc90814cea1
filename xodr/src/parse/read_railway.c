// Reads a road's <railroad>, and <station>.
#include "parse/reader.h"

static void open_switch(Reader *reader) {
  Switch own = {
      .id = trimmed_attribute(reader, N_id), .line = reader->line, .main_track.road = reader->records.road.id};
  own.name = text_attribute(reader, N_name);
  own.setting = trimmed_attribute(reader, N_position);
  PUSH(reader->error, reader->map->switches, own);
}

static void read_track(Reader *reader) {
  Switch *own = LAST(reader->map->switches);
  TrackPlace *place = reader->element == N_mainTrack ? &own->main_track : &own->side_track;
  place->road = trimmed_attribute(reader, N_id);
  place->s = required_attribute(reader, N_s);
  place->direction = sign_attribute(reader, N_dir);
}

static void read_partner(Reader *reader) {
  LAST(reader->map->switches)->partner = trimmed_attribute(reader, N_id);
  attribute(reader, N_name); // The partner has its name itself.
}

void open_station(Reader *reader) {
  RailStation station = {.id = trimmed_attribute(reader, N_id), .platforms = {reader->map->platforms.count, 0}};
  station.name = text_attribute(reader, N_name);
  station.type = trimmed_attribute(reader, N_type);
  PUSH(reader->error, reader->map->rail_stations, station);
}

static void open_platform(Reader *reader) {
  reader->platform.id = trimmed_attribute(reader, N_id);
  reader->platform.name = text_attribute(reader, N_name);
}

static void read_segment(Reader *reader) {
  static const char *const SIDES[] = {[RIGHT] = "right", [LEFT] = "left", NULL};
  Platform *platform = &reader->platform;
  RoadStretch stretch = stretch_attributes(reader, N_roadId);
  // The file gives the side as seen from sStart towards sEnd.
  bool is_reversed = stretch.to < stretch.from;
  platform->side = enum_attribute(reader, N_side, SIDES, RIGHT) != is_reversed ? LEFT : RIGHT;
  platform->stretch = is_reversed ? (RoadStretch){stretch.road, stretch.line, stretch.to, stretch.from} : stretch;
  PUSH(reader->error, reader->map->platforms, *platform);
  LAST(reader->map->rail_stations)->platforms.count++;
}

static const Rule SWITCH_RULES[] = {
    {N_mainTrack, read_track}, {N_sideTrack, read_track}, {N_partner, read_partner}, {NO_NAME}};
const Rule RAILROAD_RULES[] = {{N_switch, open_switch, SWITCH_RULES}, {NO_NAME}};
static const Rule PLATFORM_RULES[] = {{N_segment, read_segment}, {NO_NAME}};
const Rule STATION_RULES[] = {{N_platform, open_platform, PLATFORM_RULES}, {NO_NAME}};
