// A road from so far away that its lanes blur: one stroke, which the shader keeps a pixel wide.
#include "mesh/parts.h"

#define MIN_TURN_COSINE 0.4 // a stroke is widened across the road, so a sharper turn would pinch it

// The slots from the first to the last lane of the foremost use. All that carries traffic counts as one use.
static Range main_lanes(const Map *map, const Section *section, LaneUse *use) {
  Range slots = {0};
  *use = USE_COUNT;
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    LaneUse own = map->lanes.items[section->lanes.first + slot].use;
    if (use_carries_traffic(own)) own = USE_DRIVING;
    if (own < *use) slots.first = slot;
    if (own > *use) continue;
    *use = own;
    slots.count = slot + 1 - slots.first;
  }
  return slots;
}

void mesh_ribbon(Mesher *mesher, const TileItem *piece) {
  const Section *section = &mesher->map->sections.items[piece->index];
  const Road *road = section_road(mesher->map, section);
  Stations *stations = &mesher->stations;
  StationRules rules = {.tolerance = mesher->pixel / 3, .max_length = 4096, .min_turn_cosine = MIN_TURN_COSINE};
  if (!section->lanes.count || (road->junction_id && road->length < mesher->pixel) ||
      !stations_build(stations, section, piece->s_from, piece->s_to, rules))
    return;
  LaneUse use;
  Range slots = main_lanes(mesher->map, section, &use);
  Stroke stroke = {.finish = {(Material)use, section->lanes.first + 1}, .dash = section->lanes.count};
  for (uint32_t i = 0; i < stations->kept.count; i++) {
    Vec3 right = station_point(stations, i, right_column(stations, slots.first)),
         left = station_point(stations, i, left_column(stations, range_end(slots) - 1));
    stroke.width = norm(subtract(left, right));
    stroke_to(mesher, &stroke, between(right, left, 0.5), station_row(stations, i)->lateral, 0);
  }
}
