#include "model/map.h"

void xodr_free(xodr_map *map) {
  if (!map) return;
#define FREE_ARRAY(array) free(map->array.items);
  MAP_ARRAYS(FREE_ARRAY)
  free(map);
}

static int compare_ids(const void *first, const void *second) {
  const IdEntry *a = first, *b = second;
  if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
  if (a->id != b->id) return a->id < b->id ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

void map_sort_ids(Map *map) {
  if (map->ids.count) qsort(map->ids.items, map->ids.count, sizeof *map->ids.items, compare_ids);
}

uint32_t map_find(const Map *map, IdKind kind, Text id) {
  const IdEntry *entries = map->ids.items, lowest = {kind, id, 0};
  uint32_t low = 0, high = map->ids.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_ids(&entries[middle], &lowest) < 0) low = middle + 1;
    else high = middle;
  }
  return id && low < map->ids.count && entries[low].kind == kind && entries[low].id == id ? entries[low].index : NONE;
}

uint32_t map_find_id(const Map *map, IdKind kind, const char *id) {
  return map_find(map, kind, text_find(&map->texts, slice_of(id)));
}

const Road *map_road(const Map *map, Text id) {
  uint32_t index = map_find(map, ID_ROAD, id);
  return index == NONE ? NULL : &map->roads.items[index];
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
