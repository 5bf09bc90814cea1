#include "route/manoeuvres.h"

#define TURN_ANGLE 0.52 // radians; through a junction, less than this is straight on
#define TURN_BACK_ANGLE 2.7
#define FORK_DEPTH 60.0 // how far along two branches are compared
enum { MAX_JUNCTION_WAYS = 32 };

static bool is_in_junction(const Map *map, Way way) { return way_road(map, way)->junction != NONE; }

static bool is_exit_lane(const Map *map, Way way) {
  Slice type = map_slice(map, way_lane(map, way)->type);
  return slice_is(type, "exit") || slice_is(type, "offRamp") || slice_is(type, "mwyExit");
}

// The first way past the junction.
static Way way_out(const Map *map, Way way) {
  for (int i = 0; i < MAX_JUNCTION_WAYS && is_in_junction(map, way); i++) {
    const Passage *next = next_departure(map, way, NULL);
    if (!next) break;
    way = next->to;
  }
  return way;
}

static uint32_t count_traffic_lanes(const Map *map, Way way) {
  uint32_t count = 0;
  FOR_RANGE(i, way_section(map, way)->lanes)
    count += use_carries_traffic(map->lanes.items[i].use) && way_exists(map, 2 * i + way % 2);
  return count;
}

// How far to the left of straight on a branch lies, some way along it.
static double branch_bearing(const Map *map, Way from, Way branch) {
  double exit = way_exit(map, from), s = way_entry(map, branch);
  Vec3 away = subtract(way_point(map, branch, s + way_sign(branch) * FORK_DEPTH), way_point(map, from, exit));
  return wrap_angle(atan2(away.y, away.x) - way_heading(map, from, exit));
}

// Where the road forks, the branch with fewer lanes, or else the less straight one, is the exit. Gives its side, or -1.
static int exit_side(const Map *map, Way from, Way taken) {
  FOR_RANGE(i, way_section(map, from)->lanes) {
    if (!use_carries_traffic(map->lanes.items[i].use)) continue;
    FOR_DEPARTURES(passage, map, 2 * i + from % 2) {
      Way other = way_out(map, passage->to);
      if (way_road(map, other) == way_road(map, taken) || passage->from_s != way_exit(map, from)) continue;
      if (fabs(wrap_angle(way_heading(map, other, way_entry(map, other)) - way_heading(map, from, passage->from_s))) >
          TURN_ANGLE)
        continue;
      double own = branch_bearing(map, from, taken), main = branch_bearing(map, from, other);
      uint32_t own_lanes = count_traffic_lanes(map, taken), main_lanes = count_traffic_lanes(map, other);
      if (own_lanes < main_lanes || (own_lanes == main_lanes && fabs(own) > fabs(main)))
        return own > main ? LEFT : RIGHT;
    }
  }
  return -1;
}

static xodr_turn turn_to(int side) { return side == LEFT ? XODR_TURN_LEFT : XODR_TURN_RIGHT; }

static void add_manoeuvre(Router *router, Itinerary *itinerary, uint32_t leg, xodr_manoeuvre_type type,
                          xodr_turn direction, Way to) {
  const Milestone *at = &itinerary->milestones.items[leg];
  PUSH(&router->error, itinerary->manoeuvres,
       (xodr_manoeuvre){type, direction, at->distance, at->position, way_key(to)});
}

// The change of heading along legs, which a single difference would wrap.
static double turn_along(const Map *map, const Leg *first, const Leg *end) {
  double turn = 0, heading = way_heading(map, first[-1].way, first[-1].to);
  for (const Leg *leg = first; leg < end; leg++) {
    for (int half = 1; half <= 2; half++) {
      double next = way_heading(map, leg->way, mix(leg->from, leg->to, half / 2.0));
      turn += wrap_angle(next - heading);
      heading = next;
    }
  }
  return turn;
}

// Leg `index` is the first on another road.
static void describe_passage(Router *router, Itinerary *itinerary, uint32_t index) {
  const Map *map = router->map;
  const Leg *leg = &router->legs.items[index], *after = leg, *end = router->legs.items + router->legs.count;
  while (after < end && is_in_junction(map, after->way) &&
         way_road(map, after->way)->junction == way_road(map, leg->way)->junction)
    after++;
  Way from = leg[-1].way,
      to = after < end && !is_in_junction(map, after->way) ? after->way : way_out(map, after[-1].way);
  double turn = turn_along(map, leg, after);
  // A route may end half way round the turn.
  if (after == end)
    turn += wrap_angle(way_heading(map, to, way_entry(map, to)) - way_heading(map, end[-1].way, end[-1].to));
  int side = turn > 0 ? LEFT : RIGHT;
  bool is_ramp = !is_exit_lane(map, from) && (is_exit_lane(map, leg->way) || is_exit_lane(map, to));
  if (fabs(turn) > TURN_ANGLE) {
    add_manoeuvre(router, itinerary, index, is_ramp ? XODR_MANOEUVRE_EXIT : XODR_MANOEUVRE_TURN,
                  fabs(turn) > TURN_BACK_ANGLE && !is_ramp ? XODR_TURN_BACK : turn_to(side), to);
    return;
  }
  side = exit_side(map, from, to);
  if (side < 0 && is_ramp) side = branch_bearing(map, from, to) > 0 ? LEFT : RIGHT;
  if (side >= 0) add_manoeuvre(router, itinerary, index, XODR_MANOEUVRE_EXIT, turn_to(side), to);
}

void add_manoeuvres(Router *router, Itinerary *itinerary) {
  const Map *map = router->map;
  for (uint32_t i = 1; i < router->legs.count; i++) {
    const Leg *leg = &router->legs.items[i];
    const Road *road = way_road(map, leg->way), *before = way_road(map, leg[-1].way);
    if (road != before && (before->junction == NONE || (road->junction != NONE && road->junction != before->junction)))
      describe_passage(router, itinerary, i);
    if (leg->progress[0] == 0 && leg->progress[1] > 0)
      add_manoeuvre(router, itinerary, i, XODR_MANOEUVRE_CHANGE, turn_to(leg->side),
                    way_beside(map, leg->way, leg->side));
  }
}
