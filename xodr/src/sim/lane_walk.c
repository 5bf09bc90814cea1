#include "sim/lane_walk.h"

#include "guide/memos.h"
#include "route/permissions.h"

// These are in metres.
#define FORK_LOOK 15.0 // How straight a branch is shows this far into it, or else where it leaves its junction.
#define LINE_LOOK 45.0 // A branch is compared with a bare line over this length.
#define NEAR_LINE 8.0 // It follows the line if it is this near to it on average,
#define ON_LINE 1.0 // or this near if it turns off in the middle of a road.
// These are the costs of a branch, in radians of turning. That of a gap is for each metre.
#define CLOSED_COST 100.0
#define DEAD_END_COST 10.0
#define GAP_COST 0.2
// Each step by which a branch follows the route more closely outweighs all of those.
#define ROUTE_COST 1000.0
enum { MAX_BRANCHES = 32, LINE_SAMPLES = 3 };
// One step passes at most this many lanes, since lanes without length could lead round for ever.
enum { MAX_HOPS = 64 };

LaneWalk walk_ahead(const Map *map, const KnownRoute *route, Way way, double s) {
  return (LaneWalk){map, route && route->points.count ? route : NULL, way, s, .is_upstream = !way_exists(map, way)};
}

LaneWalk walk_behind(const Map *map, Way way, double s) {
  return (LaneWalk){map, NULL, way ^ 1, s, .is_upstream = way_exists(map, way)};
}

// Lists the passages that lead on from a way, as the walk would take them, and returns their number.
static uint32_t list_onward(const LaneWalk *walk, Way way, Passage onward[MAX_BRANCHES]) {
  const Lane *lane = way_lane(walk->map, way);
  Range passages = walk->is_upstream ? lane->arrivals : lane->departures;
  uint32_t count = 0;
  FOR_RANGE(i, passages) {
    Passage own = walk->map->passages.items[i];
    if (walk->is_upstream) own = (Passage){own.to ^ 1, own.from ^ 1, own.to_s, own.from_s};
    if (own.from == way && count < MAX_BRANCHES) onward[count++] = own;
  }
  return count;
}

static bool is_at_exit(const Map *map, const Passage *passage) {
  return fabs(passage->from_s - way_exit(map, passage->from)) <= S_TOLERANCE;
}

typedef struct {
  Way way;
  double s, reached;
  bool is_dead_end;
} Look;

// Looks this far down a branch, and with `leaves_junction` on until it is out of that. It stops at the next fork.
static Look look_down(const LaneWalk *walk, const Passage *branch, double metres, bool leaves_junction) {
  const Map *map = walk->map;
  Look look = {branch->to, branch->to_s};
  for (int hops = 0; hops < MAX_HOPS; hops++) {
    double room = fabs(way_exit(map, look.way) - look.s), wanted = greater(metres - look.reached, 0);
    bool must_go_on = leaves_junction && is_in_junction(map, look.way);
    double step = must_go_on ? room : lesser(wanted, room);
    look.s += way_sign(look.way) * step;
    look.reached += step;
    if (!must_go_on && wanted <= room) break;
    Passage onward[MAX_BRANCHES];
    uint32_t count = list_onward(walk, look.way, onward);
    look.is_dead_end = !count && is_in_junction(map, look.way);
    if (count != 1) break;
    look.way = onward->to;
    look.s = onward->to_s;
  }
  return look;
}

static double turn_cost(const LaneWalk *walk, const Passage *branch) {
  const Map *map = walk->map;
  Look look = look_down(walk, branch, FORK_LOOK, true);
  double turn = wrap_angle(way_heading(map, look.way, look.s) - way_heading(map, branch->from, branch->from_s));
  double gap = plan_distance(way_point(map, branch->from, branch->from_s), way_point(map, branch->to, branch->to_s));
  bool is_open = lane_is_open(map, way_lane(map, branch->to), XODR_VEHICLE_PASSENGER_CAR, branch->to_s, branch->to_s);
  return fabs(turn) + GAP_COST * gap + DEAD_END_COST * look.is_dead_end + CLOSED_COST * !is_open;
}

// Returns 0 for the route's own passage, 1 for one beside it that leads to the same road, and otherwise infinity.
static double steps_away(const LaneWalk *walk, const Passage *branch) {
  const Map *map = walk->map;
  const xodr_route_step *step = walk->route->steps.items, *end = step + walk->route->steps.count;
  double least = INFINITY;
  for (; step + 1 < end; step++) {
    Way own = step_way(map, step), next = step_way(map, step + 1);
    if (!are_abreast(map, own, branch->from) || fabs(step->s_end - branch->from_s) > S_TOLERANCE) continue;
    if (own == branch->from && next == branch->to) return 0;
    const xodr_route_step *past = step + 1;
    while (past + 1 < end && is_in_junction(map, step_way(map, past))) past++;
    if (are_abreast(map, next, branch->to) ||
        are_abreast(map, step_way(map, past), look_down(walk, branch, 0, true).way))
      least = 1;
  }
  return least;
}

// Returns how far the branch is from a bare line on average, or infinity if it does not follow that.
static double metres_away(const LaneWalk *walk, const Passage *branch) {
  const Map *map = walk->map;
  double fork = walk->walked + fabs(branch->from_s - walk->s), mean = 0;
  double reach = lesser(LINE_LOOK, walk->route->place.length - walk->route->place.along - fork);
  if (reach <= 0) return INFINITY;
  for (int i = 1; i <= LINE_SAMPLES; i++) {
    Look look = look_down(walk, branch, reach * i / LINE_SAMPLES, false);
    mean += gap_to_known_route(walk->route, way_point(map, look.way, look.s), way_heading(map, look.way, look.s),
                               fork + look.reached) /
            LINE_SAMPLES;
  }
  return mean < (is_at_exit(map, branch) ? NEAR_LINE : ON_LINE) ? mean : INFINITY;
}

static double away_from_route(const LaneWalk *walk, const Passage *branch) {
  return !walk->route ? INFINITY : walk->route->steps.count ? steps_away(walk, branch) : metres_away(walk, branch);
}

// A passage in the middle of a way is taken only if the route takes it.
static Passage choose_passage(const LaneWalk *walk) {
  const Map *map = walk->map;
  Passage onward[MAX_BRANCHES], best = {walk->way, NONE, way_exit(map, walk->way)};
  uint32_t count = list_onward(walk, walk->way, onward);
  double least = INFINITY;
  for (const Passage *branch = onward; branch < onward + count; branch++) {
    bool is_at_end = is_at_exit(map, branch);
    if (is_at_end && count == 1) return *branch;
    if (!is_at_end && (branch->from_s - walk->s) * way_sign(walk->way) < 0) continue;
    double away = away_from_route(walk, branch);
    if (!is_at_end && isinf(away)) continue;
    double cost = ROUTE_COST * (is_at_end ? lesser(away, NEAR_LINE) : away - NEAR_LINE) + turn_cost(walk, branch);
    if (cost >= least) continue;
    least = cost;
    best = *branch;
  }
  return best;
}

double walk_exit(LaneWalk *walk) {
  if (!walk->has_planned) walk->leave = choose_passage(walk);
  walk->has_planned = true;
  return walk->leave.from_s;
}

bool walk_to_next_way(LaneWalk *walk) {
  double exit = walk_exit(walk);
  walk->walked += fabs(exit - walk->s);
  walk->s = exit;
  if (walk->leave.to == NONE) return false;
  walk->way = walk->leave.to;
  walk->s = walk->leave.to_s;
  walk->has_planned = false;
  return true;
}

bool walk_on(LaneWalk *walk, double metres) {
  for (int hops = 0; hops < MAX_HOPS; hops++) {
    // Without a route it leaves a way only at its end, and so need not plan sooner.
    double exit = walk->route ? walk_exit(walk) : way_exit(walk->map, walk->way);
    double room = greater((exit - walk->s) * way_sign(walk->way), 0);
    if (metres <= room) {
      walk->s += way_sign(walk->way) * metres;
      walk->walked += metres;
      return true;
    }
    if (!walk_to_next_way(walk)) return false;
    metres -= room;
  }
  return false;
}

double height_of_lane_at(const Map *map, const xodr_match *match) {
  if (match->distance == 0) return match->position.z;
  CrossSection cross;
  cross_section_at(map, lane_section(map, map_lane(map, match->key)), match->s, &cross);
  uint32_t slot = match->key - 1 - cross.section->lanes.first;
  double middle = lane_middle(&cross, slot), half = lane_width(&cross, slot) / 2;
  return lane_surface(map, &cross, slot, clamp(match->t, middle - half, middle + half)).z;
}
