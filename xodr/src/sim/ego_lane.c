// The ego keeps to the lane that the walk from its last place leads to, for as long as its centre is on that. Only then
// does it get another, and the other branches of the last fork come first.
#include "sim/ego_lane.h"

#include "guide/memos.h"

#define CRACK 0.2 // Linked lanes may lie this many metres apart without the ego's falling between them.
#define WALK_SLACK 2.0 // The expected ways are sought from this many metres behind to as many ahead.
// These are the costs of a lane that was not expected, in radians between its heading and the ego's.
#define OFFSET_COST 0.2 // This one is for each metre from its middle.
#define UNRELATED_COST 1.0
#define WRONG_WAY_COST 0.5
#define NO_TRAFFIC_COST 5.0
enum { MAX_CANDIDATES = 24, MAX_EXPECTED = 8, MAX_WAYS_FROM_FORK = 16 };

typedef struct {
  Way ways[MAX_EXPECTED]; // They are in the order of the walk.
  int count;
} Expected;

static Expected expect_ways(const Map *map, const KnownRoute *route, const LaneTrail *trail, double moved_by) {
  double s = section_clamp(way_section(map, trail->way), trail->s - way_sign(trail->way) * WALK_SLACK);
  LaneWalk walk = walk_ahead(map, route, trail->way, s);
  Expected expected = {{trail->way}, 1};
  while (expected.count < MAX_EXPECTED && walk.walked + fabs(walk_exit(&walk) - walk.s) < moved_by + 2 * WALK_SLACK &&
         walk_to_next_way(&walk))
    expected.ways[expected.count++] = walk.way;
  return expected;
}

// Whether traffic comes to the way from the other, without a merge in between.
static bool comes_from(const Map *map, Way way, Way origin) {
  for (int i = 0; i < MAX_WAYS_FROM_FORK && way != origin; i++) {
    const Passage *passage = only_arrival(map, way);
    if (!passage) break;
    way = passage->from;
  }
  return way == origin;
}

static bool is_related(const Map *map, const LaneTrail *trail, Way way) {
  return are_abreast(map, way, trail->way) || comes_from(map, way, trail->fork) || comes_from(map, way, trail->way) ||
         comes_from(map, trail->way, way);
}

// A match beside its lane counts only if it lies off the lane's end.
static bool is_in_crack(const Map *map, const xodr_match *match) {
  return fabs(match->offset) <= way_width(map, usual_way(map, match->key), match->s) / 2;
}

// An expected way costs less than 0, and less the later it comes. One that does not count costs infinity.
static double lane_cost(const Map *map, const LaneTrail *trail, const Expected *expected, const xodr_match *match,
                        Way way, double turn) {
  bool is_inside = match->distance == 0, has_traffic = use_carries_traffic(way_lane(map, way)->use);
  double cost = turn + OFFSET_COST * fabs(match->offset) + WRONG_WAY_COST * !way_exists(map, way) +
                NO_TRAFFIC_COST * !has_traffic;
  for (int i = expected->count; i-- > 0;) {
    if (expected->ways[i] != way || (!is_inside && !is_in_crack(map, match))) continue;
    return has_traffic && way_exists(map, way) ? -1 - i - MAX_EXPECTED * is_inside : cost;
  }
  return is_inside ? cost + UNRELATED_COST * !is_related(map, trail, way) : INFINITY;
}

bool find_ego_lane(const Map *map, const KnownRoute *route, LaneTrail *trail, xodr_query pose, double moved_by,
                   double max_rise, xodr_match *out) {
  xodr_match matches[MAX_CANDIDATES];
  pose.max_distance = CRACK;
  pose.hint = way_key(trail->way);
  uint32_t count = xodr_locate(map, &pose, matches, MAX_CANDIDATES);
  bool is_plain = count == 1 && matches->distance == 0;
  Expected expected = is_plain ? (Expected){0} : expect_ways(map, route, trail, moved_by);
  Way best = NONE;
  double least = INFINITY;
  for (const xodr_match *match = matches; match < matches + count; match++) {
    if (fabs(match->position.z - pose.z) > max_rise) continue;
    Way way = way_of(match->key, false);
    double turn = fabs(wrap_angle(way_heading(map, way, match->s) - pose.heading));
    way += turn > PI / 2;
    double cost = is_plain ? 0 : lane_cost(map, trail, &expected, match, way, lesser(turn, PI - turn));
    if (cost >= least) continue;
    least = cost;
    best = way;
    *out = *match;
  }
  if (best == NONE) return false;
  out->distance = 0;
  if (best != trail->way && way_lane(map, trail->way)->departures.count > 1) trail->fork = trail->way;
  trail->way = best;
  trail->s = out->s;
  return true;
}
