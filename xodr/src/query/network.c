// Describes the header, roads, sections, junctions and lanes, for the public API.
#include <xodr/network.h>

#include "query/points.h"

void xodr_get_header(const xodr_map *map, xodr_header *out) {
  const Header *header = &map->header;
  *out = (xodr_header){
      .major = header->major,
      .minor = header->minor,
      .name = map_text(map, header->name),
      .vendor = map_text(map, header->vendor),
      .geo_reference = map_text(map, header->geo_reference),
      .has_offset = header->has_offset,
      .offset = header->offset,
      .offset_heading = header->offset_heading,
      .bounds = map->bounds,
  };
}

// ---- Roads

uint32_t xodr_road_count(const xodr_map *map) { return map->roads.count; }

uint32_t xodr_find_road(const xodr_map *map, const char *id) { return map_find_id(map, ID_ROAD, id); }

bool xodr_get_road(const xodr_map *map, uint32_t road, xodr_road *out) {
  if (road >= map->roads.count) return false;
  const Road *own = &map->roads.items[road];
  *out = (xodr_road){
      .id = map_text(map, own->id),
      .name = map_text(map, own->name),
      .length = own->length,
      .junction = own->junction,
      .section_count = own->sections.count,
  };
  return true;
}

uint32_t xodr_find_section(const xodr_map *map, uint32_t road, double s) {
  if (road >= map->roads.count) return NONE;
  const Road *own = &map->roads.items[road];
  if (!within(s, 0, own->length)) return NONE;
  return (uint32_t)(road_section_at(map, own, s) - &map->sections.items[own->sections.first]);
}

// Returns NULL if the map has no such road, or the road no such section.
static const Section *section_at(const Map *map, uint32_t road, uint32_t section) {
  if (road >= map->roads.count || section >= map->roads.items[road].sections.count) return NULL;
  return &map->sections.items[map->roads.items[road].sections.first + section];
}

bool xodr_get_section(const xodr_map *map, uint32_t road, uint32_t section, xodr_section *out) {
  const Section *own = section_at(map, road, section);
  if (!own) return false;
  *out = (xodr_section){
      .s_start = own->s, .s_end = own->end, .first_key = own->lanes.first + 1, .lane_count = own->lanes.count};
  return true;
}

// ---- Junctions

uint32_t xodr_junction_count(const xodr_map *map) { return map->junctions.count; }

uint32_t xodr_find_junction(const xodr_map *map, const char *id) { return map_find_id(map, ID_JUNCTION, id); }

bool xodr_get_junction(const xodr_map *map, uint32_t junction, xodr_junction *out) {
  if (junction >= map->junctions.count) return false;
  const Junction *own = &map->junctions.items[junction];
  *out = (xodr_junction){
      .id = map_text(map, own->id),
      .name = map_text(map, own->name),
      .type = map_text(map, own->type),
      .roads = FIRST_OF(map->junction_roads, own->junction_roads),
      .road_count = own->junction_roads.count,
      .controller_count = own->references.count,
  };
  return true;
}

const char *xodr_junction_controller(const xodr_map *map, uint32_t junction, uint32_t index) {
  if (junction >= map->junctions.count) return NULL;
  Range controllers = map->junctions.items[junction].references;
  return index < controllers.count ? map_text(map, map->references.items[controllers.first + index].id) : NULL;
}

// ---- Lanes

uint32_t xodr_lane_count(const xodr_map *map) { return map->lanes.count; }

bool xodr_get_lane(const xodr_map *map, uint32_t key, xodr_lane *out) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return false;
  const Section *section = lane_section(map, lane);
  const Road *road = section_road(map, section);
  *out = (xodr_lane){
      .road = map_text(map, road->id),
      .type = map_text(map, lane->type),
      .section = lane->section - road->sections.first,
      .id = lane->id,
      .direction = lane->direction,
      .s_start = section->s,
      .s_end = section->end,
      .successors = FIRST_OF(map->edges, lane->successors),
      .predecessors = FIRST_OF(map->edges, lane->predecessors),
      .successor_count = lane->successors.count,
      .predecessor_count = lane->predecessors.count,
  };
  return true;
}

uint32_t xodr_lane_key(const xodr_map *map, const char *road_id, int32_t lane, double s) {
  uint32_t road = xodr_find_road(map, road_id);
  return xodr_find_lane(map, road, xodr_find_section(map, road, s), lane);
}

uint32_t xodr_find_lane(const xodr_map *map, uint32_t road, uint32_t section, int32_t lane) {
  const Section *own = section_at(map, road, section);
  return own ? section_lane_key(map, own, lane) : 0;
}

uint32_t xodr_lane_road(const xodr_map *map, uint32_t key) {
  const Lane *lane = map_lane(map, key);
  return lane ? lane_section(map, lane)->road : NONE;
}

double xodr_lane_length(const xodr_map *map, uint32_t key) {
  const Lane *lane = map_lane(map, key);
  return lane ? lane->length : NAN;
}
