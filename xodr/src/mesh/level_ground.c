#include "mesh/level_ground.h"

// Returns the height of a section's roadway, or NaN unless that is horizontal.
static double level_of(const Map *map, const Section *section) {
  const Road *road = section_road(map, section);
  if (road->elevations.count > 1 || road->superelevations.count || road_has_profile(road)) return NAN;
  for (uint32_t i = section->lanes.first; section->has_heights && i < range_end(section->lanes); i++) {
    if (map->lanes.items[i].heights.count && use_carries_traffic(map->lanes.items[i].use)) return NAN;
  }
  const Cubic *elevation = FIRST_OF(map->elevations, road->elevations);
  if (!elevation) return 0;
  return elevation->b == 0 && elevation->c == 0 && elevation->d == 0 ? elevation->a : NAN;
}

static bool is_level_within(const Map *map, const Box *box) {
  RTreeSearch search;
  double level = NAN;
  rtree_search_box(&search, &map->index, box);
  for (uint32_t slab = rtree_next(&search); slab != NONE; slab = rtree_next(&search)) {
    double own = level_of(map, &map->sections.items[map->slabs.items[slab].section]);
    level = or_else(level, own);
    if (own != level) return false;
  }
  return true;
}

bool is_on_level_ground(Mesher *mesher) {
  if (mesher->item && mesher->item != mesher->surveyed_item) {
    mesher->surveyed_item = mesher->item;
    mesher->is_level = is_level_within(mesher->map, &mesher->item->box);
  }
  return mesher->item && mesher->is_level;
}
