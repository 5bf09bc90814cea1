// Stands the viewer's actors on the road.
#include <xodr/unstable/viewer.h>

#include "model/surface.h"

#define STANCE_REACH 50.0 // An actor takes its height from a lane up to this many metres away.
#define MAX_HOVER 1.5 // What is more metres than this above or below the road does not lean with it.
#define MIN_UPRIGHT 0.2 // A surface whose normal has less z than this is too steep to lean with.
#define MAX_FOLLOWED 50.0 // An actor that moves more metres at once has been put somewhere else.
// It stays on its level while it climbs no more than a kerb, and this much for each metre that it moves.
#define MAX_STEP 0.5
#define MAX_GRADE 0.15
// The cost of a lane is in metres of distance in plan. One may well walk beside the lanes under a bridge, but nobody
// hovers beside a deck, so a wrong guess comes down sooner than it goes up.
#define CLIMB_COST 20.0
#define FALL_COST 3.0
#define FULL_LEVEL 4.0 // A change of level costs in full from this many metres on.
#define CROSSING_COST 1.5
#define ONCOMING_COST 0.5
#define ALIGNED_COST 0.5 // No other lane is tried if the first costs less than this.

enum { MAX_LANES = 48 };

// Finds the match's cross-section, and returns the t there that an actor takes its height and heading from.
static double footing(const Map *map, const xodr_match *match, CrossSection *cross, uint32_t *slot) {
  cross_section_at(map, lane_section(map, map_lane(map, match->key)), match->s, cross);
  *slot = match->key - 1 - cross->section->lanes.first;
  return match->distance > 0 ? lane_middle(cross, *slot) : match->t;
}

static double traffic_heading(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  return lane_heading(map, cross, slot, t) +
         (map->lanes.items[cross->section->lanes.first + slot].direction < 0 ? PI : 0);
}

// The query holds the actor's earlier height or else its heading.
static double cost_of(const Map *map, const xodr_query *query, double max_rise, const xodr_match *match) {
  CrossSection cross;
  uint32_t slot = 0;
  double t = footing(map, match, &cross, &slot), cost = match->distance;
  double rise = lane_surface(map, &cross, slot, t).z - query->z;
  if (fabs(rise) > max_rise)
    cost += (rise > 0 ? CLIMB_COST : FALL_COST) * lesser((fabs(rise) - max_rise) / FULL_LEVEL, 1);
  if (!isnan(query->z)) return cost;
  Vec2 turn = direction_of(query->heading - traffic_heading(map, &cross, slot, t));
  return cost + CROSSING_COST * fabs(turn.y) + ONCOMING_COST * (turn.x < 0);
}

// Without a z, the lane is the one that best suits the actor's earlier height, or its heading, or else the highest.
static bool find_lane(const Map *map, const xodr_stance *stance, xodr_match *match) {
  Vec3 at = stance->position, earlier = stance->earlier;
  xodr_query query = {.x = at.x, .y = at.y, .z = at.z, .heading = NAN, .max_distance = STANCE_REACH};
  double moved = plan_distance(at, earlier), max_rise = MAX_STEP + MAX_GRADE * moved;
  if (isnan(at.z)) query.heading = stance->heading;
  if (isnan(at.z) && moved <= MAX_FOLLOWED) query.z = earlier.z;
  if (!xodr_locate(map, &query, match, 1)) return false;
  if (!isnan(at.z) || (isnan(query.z) && isnan(query.heading))) return true;
  double least = cost_of(map, &query, max_rise, match);
  if (least < ALIGNED_COST) return true;
  // No lane that is further away than this can cost less.
  query.max_distance = lesser(least, STANCE_REACH);
  xodr_match others[MAX_LANES];
  uint32_t count = xodr_locate(map, &query, others, MAX_LANES);
  for (uint32_t i = 0; i < count; i++) {
    double cost = cost_of(map, &query, max_rise, &others[i]);
    // On one level the actor stands on the lane that it is in, whichever way that runs.
    if (cost >= least || fabs(others[i].position.z - match->position.z) < MAX_STEP) continue;
    least = cost;
    *match = others[i];
  }
  return true;
}

static void stand_on_road(const Map *map, xodr_stance *stance) {
  Vec3 *at = &stance->position;
  xodr_match match;
  double height = 0, heading = 0;
  stance->slope = (Vec2){0, 0};
  if (find_lane(map, stance, &match)) {
    CrossSection cross;
    uint32_t slot = 0;
    double t = footing(map, &match, &cross, &slot);
    Vec3 up = lane_normal(map, &cross, slot, t);
    height = lane_surface(map, &cross, slot, t).z;
    if (isnan(stance->heading)) heading = traffic_heading(map, &cross, slot, t);
    if (match.distance == 0 && up.z > MIN_UPRIGHT && !(fabs(at->z - height) > MAX_HOVER))
      stance->slope = (Vec2){-up.x / up.z, -up.y / up.z};
  }
  if (isnan(at->z)) at->z = height;
  if (isnan(stance->heading)) stance->heading = wrap_angle(heading);
}

void xodr_stand_on_road(const xodr_map *map, xodr_stance *stances, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) stand_on_road(map, &stances[i]);
}
