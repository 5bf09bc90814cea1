#include "model/map.h"

void xodr_free(xodr_map *map) {
  if (!map) return;
#define FREE_ARRAY(array) free(map->array.items);
  MAP_ARRAYS(FREE_ARRAY)
  free(map);
}

uint32_t map_find(const Map *map, IdKind kind, Text id) {
  double order = id_order(kind, id);
  uint32_t next = FIND_RECORD(map->ids, SINCE(map->ids, 0), order - 0.5) + 1; // NONE wraps round to the first
  return id && next < map->ids.count && map->ids.items[next].order == order ? map->ids.items[next].index : NONE;
}

uint32_t map_find_id(const Map *map, IdKind kind, const char *id) {
  return map_find(map, kind, text_find(&map->texts, slice_of(id)));
}

const Section *road_section_at(const Map *map, const Road *road, double s) {
  uint32_t index = FIND_RECORD(map->sections, road->sections, s);
  return &map->sections.items[index == NONE ? road->sections.first : index];
}

const Section *road_end_section(const Map *map, const Road *road, RoadEnd end) {
  return &map->sections.items[end == START ? road->sections.first : range_end(road->sections) - 1];
}

uint32_t section_lane_key(const Map *map, const Section *section, int32_t id) {
  FOR_RANGE(i, section->lanes) {
    if (map->lanes.items[i].id == id) return i + 1;
  }
  return 0;
}
