#include "route/forks.h"

// Through a junction, a turn of less than this is straight on, and one of more than that is back. Both are radians.
#define TURN_ANGLE 0.52
#define TURN_BACK_ANGLE 2.7
// Two branches are compared this many metres along them.
#define FORK_DEPTH 60.0
enum { MAX_JUNCTION_WAYS = 32 };

bool is_exit_lane(const Map *map, Way way) {
  Slice type = map_slice(map, way_lane(map, way)->type);
  return slice_is(type, "exit") || slice_is(type, "offRamp") || slice_is(type, "mwyExit");
}

Way way_out(const Map *map, Way way) {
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
static double leaning(const Map *map, Way from, Way branch) {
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
      double own = leaning(map, from, taken), main = leaning(map, from, other);
      uint32_t own_lanes = count_traffic_lanes(map, taken), main_lanes = count_traffic_lanes(map, other);
      if (own_lanes < main_lanes || (own_lanes == main_lanes && fabs(own) > fabs(main)))
        return own > main ? LEFT : RIGHT;
    }
  }
  return -1;
}

void add_turn(const Map *map, Way way, double from, double to, double *heading, double *turn) {
  for (int half = 1; half <= 2; half++) {
    double next = way_heading(map, way, mix(from, to, half / 2.0));
    *turn += wrap_angle(next - *heading);
    *heading = next;
  }
}

Bearing branch_bearing(const Map *map, Way from, Way first, Way out, double turn) {
  bool is_ramp = !is_exit_lane(map, from) && (is_exit_lane(map, first) || is_exit_lane(map, out));
  if (fabs(turn) > TURN_BACK_ANGLE && !is_ramp) return (Bearing){XODR_ARROW_BACK};
  if (fabs(turn) > TURN_ANGLE) return (Bearing){turn > 0 ? XODR_ARROW_LEFT : XODR_ARROW_RIGHT, is_ramp};
  int side = exit_side(map, from, out);
  if (side < 0 && is_ramp) side = leaning(map, from, out) > 0 ? LEFT : RIGHT;
  if (side < 0) return (Bearing){XODR_ARROW_STRAIGHT};
  return (Bearing){side == LEFT ? XODR_ARROW_LEFT : XODR_ARROW_RIGHT, true};
}
