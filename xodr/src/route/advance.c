// Moves along the lanes, and follows every branch.
#include "query/points.h"
#include "route/permissions.h"

#define STEP 0.5 // metres of s for each chord that measures a centre line
#define ARRIVED 1e-6
enum { MAX_BRANCHES = 200000, MAX_STEPS = 4096 };

// `way` is the direction of movement, which is against the traffic when going backwards.
typedef struct {
  Way way;
  double s, remaining;
} Branch;

typedef struct {
  const Map *map;
  xodr_error *error;
  xodr_vehicle vehicle;
  bool is_backwards, checks_access;
  double lateral; // to the left of the movement
  ARRAY(Branch) pending;
  xodr_matches *found;
} Walk;

// Walks the centre line from `from` towards `to`, for at most `limit`. Gives the distance, and the s reached.
static double walk_lane(const Map *map, Way way, double from, double to, double limit, double *reached) {
  *reached = to;
  double whole = way_lane(map, way)->length, walked = 0;
  if (from == way_entry(map, way) && to == way_exit(map, way) && whole < limit - 1) return whole;
  double step = way_sign(way) * greater(STEP, lesser(fabs(to - from), limit) / MAX_STEPS);
  Vec3 point = way_point(map, way, from);
  while (from != to) {
    double next = fabs(to - from) > fabs(step) ? from + step : to;
    Vec3 ahead = way_point(map, way, next);
    double chord = norm(subtract(ahead, point));
    if (walked + chord >= limit) {
      *reached = chord > 0 ? mix(from, next, (limit - walked) / chord) : from;
      return limit;
    }
    walked += chord;
    from = next;
    point = ahead;
  }
  return walked;
}

static bool admits(const Walk *walk, Way way, double from, double to) {
  return !walk->checks_access || lane_is_open(walk->map, way_lane(walk->map, way), walk->vehicle, from, to);
}

static void arrive(Walk *walk, Way way, double s) {
  FOR_RANGE(i, SINCE(*walk->found, 0)) {
    if (walk->found->items[i].key == way_key(way) && fabs(walk->found->items[i].s - s) < S_TOLERANCE) return;
  }
  xodr_surface_point point = {0};
  double offset = way_sign(way) * walk->lateral + 0.0;
  xodr_lane_point(walk->map, way_key(way), s, offset, &point);
  PUSH(walk->error, *walk->found,
       (xodr_match){way_key(way), s, point.t, offset, greater(fabs(offset) - point.width / 2, 0), point.position});
}

static void follow(Walk *walk, Branch branch) {
  const Map *map = walk->map;
  const Lane *lane = way_lane(map, branch.way);
  double exit = way_exit(map, branch.way), reached = 0, ignored = 0;
  double to_exit = walk_lane(map, branch.way, branch.s, exit, branch.remaining, &reached);
  if (to_exit >= branch.remaining - ARRIVED && admits(walk, branch.way, branch.s, reached))
    arrive(walk, branch.way, reached);
  Range passages = walk->is_backwards ? lane->arrivals : lane->departures;
  FOR_RANGE(i, passages) {
    Passage passage = map->passages.items[i];
    if (walk->is_backwards) passage = (Passage){passage.to ^ 1, passage.from ^ 1, passage.to_s, passage.from_s};
    if (passage.from != branch.way || (passage.from_s - branch.s) * way_sign(branch.way) < 0 ||
        !admits(walk, branch.way, branch.s, passage.from_s))
      continue;
    double used = passage.from_s == exit
                      ? to_exit
                      : walk_lane(map, branch.way, branch.s, passage.from_s, branch.remaining, &ignored);
    if (used < branch.remaining - ARRIVED)
      PUSH(walk->error, walk->pending, (Branch){passage.to, passage.to_s, branch.remaining - used});
  }
}

bool xodr_advance(const xodr_map *map, xodr_lane_place from, double metres, xodr_vehicle vehicle, xodr_matches *out,
                  xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (!require_place(map, error, &from) || !require_vehicle(error, vehicle) ||
      !require(error, isfinite(metres), "The distance must be finite."))
    return false;
  const Lane *lane = map_lane(map, from.key);
  const Section *section = lane_section(map, lane);
  double s = clamp(from.s, section->s, section->end);
  Walk walk = {map, error, vehicle, metres < 0, lane_is_open(map, lane, vehicle, s, s), .found = out};
  uint32_t followed = 0;
  for (Way way = way_of(from.key, false); way_key(way) == from.key; way++) {
    Way moving = way ^ walk.is_backwards;
    walk.lateral = way_sign(moving) * from.offset;
    if (way_exists(map, way)) PUSH(error, walk.pending, (Branch){moving, s, fabs(metres)});
    while (walk.pending.count && !failed(error)) {
      follow(&walk, walk.pending.items[--walk.pending.count]);
      if (++followed > MAX_BRANCHES || out->count > MAX_BRANCHES / 50)
        fail(error, "limit-branches", 0, "The lanes branch too often within %g m. Advance by less.", fabs(metres));
    }
  }
  free(walk.pending.items);
  return !failed(error);
}
