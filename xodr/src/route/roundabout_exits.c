#include "route/roundabout_exits.h"

#include "route/forks.h"

enum { MAX_EXITS = 32 };

typedef struct {
  const Map *map;
  Vec3 centre, start;
  double circulation; // It is 1 where traffic goes round anticlockwise, and otherwise -1.
  double taken; // The angle of the route's own exit.
  const Road *roads[MAX_EXITS]; // These are the exits that it meets. Its own comes first.
  uint32_t count;
  uint32_t before; // This many of them lie before its own.
} Exits;

uint32_t way_roundabout(const Map *map, Way way) {
  const Road *road = way_road(map, way);
  return road->roundabout == NONE && road->junction != NONE ? map->junctions.items[road->junction].roundabout
                                                            : road->roundabout;
}

// Returns how far round one point lies from another, by the shorter way.
static double angle_between(const Exits *exits, Vec3 first, Vec3 second) {
  Vec3 from = subtract(first, exits->centre), to = subtract(second, exits->centre);
  return exits->circulation * atan2(cross(from, to).z, from.x * to.x + from.y * to.y);
}

// Returns how far round from the start an exit lies, from 0 to a whole turn.
static double angle_of(const Exits *exits, Way out) {
  double angle = angle_between(exits, exits->start, way_point(exits->map, out, way_entry(exits->map, out)));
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
      if (is_known || exits->count == MAX_EXITS) continue;
      exits->roads[exits->count++] = way_road(map, out);
      exits->before += angle_of(exits, out) < exits->taken;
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
  if (approach) count_exits_of(&exits, approach, roundabout);
  double driven = 0;
  for (const Leg *leg = first; leg < end; leg++) {
    count_exits_of(&exits, leg, roundabout);
    driven += angle_between(&exits, way_point(map, leg->way, leg->from), way_point(map, leg->way, leg->to));
  }
  // From an inner lane, a route may have to pass its exit and go round once more.
  return exits.before + 1 + (driven > exits.taken + PI ? exits.count : 0);
}
