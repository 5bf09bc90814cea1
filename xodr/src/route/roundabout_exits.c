#include "route/roundabout_exits.h"

#include "route/forks.h"

enum { MAX_EXITS = 32 };

typedef struct {
  const Map *map;
  Vec3 centre, start;
  double circulation; // It is 1 where traffic goes round anticlockwise, and otherwise -1.
  double taken; // The angle of the route's own exit.
  const Road *roads[MAX_EXITS]; // The route's own exit comes first, and then those before it.
  uint32_t count;
} Exits;

uint32_t way_roundabout(const Map *map, Way way) {
  const Road *road = way_road(map, way);
  return road->roundabout == NONE && road->junction != NONE ? map->junctions.items[road->junction].roundabout
                                                            : road->roundabout;
}

// Returns how far round from the start an exit lies, from 0 to a whole turn.
static double angle_of(const Exits *exits, Way out) {
  Vec3 from = subtract(exits->start, exits->centre);
  Vec3 to = subtract(way_point(exits->map, out, way_entry(exits->map, out)), exits->centre);
  double angle = exits->circulation * wrap_angle(atan2(to.y, to.x) - atan2(from.y, from.x));
  return angle < 0 ? angle + 2 * PI : angle;
}

// A driver counts every exit that they pass, whichever lane it leaves from.
static void count_exits_of(Exits *exits, const Leg *leg, uint32_t roundabout) {
  const Map *map = exits->map;
  FOR_RANGE(i, way_section(map, leg->way)->lanes) {
    if (!use_carries_traffic(map->lanes.items[i].use)) continue;
    FOR_DEPARTURES(passage, map, 2 * i + leg->way % 2) {
      Way out = way_out(map, passage->to);
      bool is_known = way_roundabout(map, out) == roundabout || way_road(map, out) == way_road(map, leg->way);
      for (uint32_t j = 0; j < exits->count; j++) is_known = is_known || exits->roads[j] == way_road(map, out);
      if (!is_known && exits->count < MAX_EXITS && angle_of(exits, out) < exits->taken)
        exits->roads[exits->count++] = way_road(map, out);
    }
  }
}

uint32_t exit_number(const Map *map, const Leg *approach, const Leg *first, const Leg *end, Way out) {
  uint32_t roundabout = way_roundabout(map, first->way);
  Exits exits = {map,
                 map->roundabouts.items[roundabout].centre,
                 way_point(map, first->way, first->from),
                 way_road(map, first->way)->is_left_hand ? -1 : 1,
                 .roads = {way_road(map, out)},
                 .count = 1};
  exits.taken = angle_of(&exits, out);
  for (const Leg *leg = approach ? approach : first; leg < end; leg++) count_exits_of(&exits, leg, roundabout);
  return exits.count;
}
