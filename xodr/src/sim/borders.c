// The ego's camera for lane keeping, which sees the borders of the lane ahead.
#include "route/ways.h"
#include "sim/world.h"

#define FORK_LOOK 15.0 // At a fork, the straightest branch is judged this many metres into each.
enum { MAX_HOPS = 32 }; // One step passes at most this many lanes.

static const Passage *straightest(const Map *map, Way way) {
  const Passage *best = NULL;
  double least = INFINITY, heading = way_heading(map, way, way_exit(map, way));
  FOR_DEPARTURES(passage, map, way) {
    double turn =
        fabs(wrap_angle(way_heading(map, passage->to, passage->to_s + way_sign(passage->to) * FORK_LOOK) - heading));
    if (fabs(passage->from_s - way_exit(map, way)) > S_TOLERANCE || turn >= least) continue;
    least = turn;
    best = passage;
  }
  return best;
}

uint32_t xodr_sim_lane_borders(const xodr_sim *sim, double spacing, xodr_border_pair *pairs, uint32_t capacity) {
  const Map *map = sim->map;
  const Footprint *ego = &sim->footprint;
  if (!sim->lane.key || !(spacing > 0) || isinf(spacing)) return 0;
  double s = sim->lane.s;
  Way way = way_of(sim->lane.key, false);
  way += fabs(wrap_angle(way_heading(map, way, s) - sim->motion.heading)) > PI / 2;
  for (uint32_t count = 0; count < capacity; count++) {
    // Lanes without length could lead round for ever.
    for (int hops = 0; way_sign(way) * (s - way_exit(map, way)) > 0; hops++) {
      const Passage *passage = hops < MAX_HOPS ? straightest(map, way) : NULL;
      if (!passage) return count;
      s = passage->to_s + way_sign(passage->to) * fabs(s - way_exit(map, way));
      way = passage->to;
    }
    CrossSection cross;
    cross_section_at(map, way_section(map, way), s, &cross);
    uint32_t slot = way / 2 - cross.section->lanes.first;
    for (uint32_t side = 0; side < 2; side++) {
      Vec3 away = subtract(lane_surface(map, &cross, slot, cross.borders[slot + (side == way % 2)]), ego->centre);
      *(side ? &pairs[count].right : &pairs[count].left) =
          rotate2((Vec2){away.x, away.y}, (Vec2){ego->direction.x, -ego->direction.y});
    }
    s += way_sign(way) * spacing;
  }
  return capacity;
}
