// The ego's camera for lane keeping, which sees the borders of the lane ahead.
#include "sim/world.h"

uint32_t xodr_sim_lane_borders(const xodr_sim *sim, double spacing, xodr_border_pair *pairs, uint32_t capacity) {
  const Map *map = sim->map;
  if (!sim->lane.key || !(spacing > 0) || isinf(spacing)) return 0;
  LaneWalk walk = walk_ahead(map, &sim->known_route, sim->lane_trail.way, sim->lane.s);
  for (uint32_t count = 0; count < capacity; count++) {
    if (count && !walk_on(&walk, spacing)) return count;
    CrossSection cross;
    cross_section_at(map, way_section(map, walk.way), walk.s, &cross);
    uint32_t slot = walk.way / 2 - cross.section->lanes.first;
    for (uint32_t side = 0; side < 2; side++) {
      Vec3 point = lane_surface(map, &cross, slot, cross.borders[slot + (side == walk.way % 2)]);
      *(side ? &pairs[count].right : &pairs[count].left) = point_seen_from(&sim->footprint, point);
    }
  }
  return capacity;
}
