// Finds driving lanes that traffic cannot leave or cannot enter, other than where a road leaves the map.
#include "check/quality/pairing.h"
#include "route/permissions.h"

enum { DEAD_END, UNREACHABLE };

static const Rule RULES[] = {
    [DEAD_END] = {"laneway:lane.dead_end", XODR_WARNING, "A driving lane leads on, tapers away or leaves the map."},
    [UNREACHABLE] = {"laneway:lane.unreachable", XODR_WARNING, "Traffic can enter a driving lane."},
};

// A lane that is narrower than this many metres at its end opens or closes there.
#define TAPERED_WIDTH 1.5
// The first look beyond a road's end is this many metres away, and each is this many times as far as the one before.
#define FIRST_LOOK 3.0
#define LOOK_GROWTH 1.3
// Each look takes in this share of its distance to every side.
#define LOOK_SPREAD 0.15
// A road's end that has another road within this many metres ahead is inside the map, whatever lies beside it.
#define JUST_AHEAD 10.0
enum { MOST_VISITS = 64 };

typedef struct {
  Pairing pairing;
  Stretches stretches;
} Walk;

// Whether a lane for traffic follows the way, or with `is_entry`, leads to it.
static bool is_linked(const Map *map, Way way, bool is_entry) {
  Range passages = is_entry ? way_lane(map, way)->arrivals : way_lane(map, way)->departures;
  FOR_RANGE(i, passages) {
    const Passage *passage = &map->passages.items[i];
    const Lane *other = way_lane(map, is_entry ? passage->from : passage->to);
    if ((is_entry ? passage->to : passage->from) == way &&
        (use_carries_traffic(other->use) || other->use == USE_PARKING))
      return true;
  }
  return false;
}

static bool is_linked_beside(Walk *walk, Way way, Side side, bool is_entry) {
  const Map *map = walk->pairing.map;
  for (Way next = way_beside(map, way, side); next != NONE && way_exists(map, next);
       next = way_beside(map, way, side)) {
    walk->stretches.count = 0;
    find_change_stretches(map, &walk->pairing.check->document->error, is_entry ? next : way,
                          is_entry == (side == LEFT) ? RIGHT : LEFT, &walk->stretches);
    if (!walk->stretches.count) return false;
    if (is_linked(map, next, is_entry)) return true;
    way = next;
  }
  return false;
}

// Whether a point lies between the slab's ends and sides, to within a margin.
static bool is_near_slab(const Slab *slab, Vec2 point, double margin) {
  const SlabEnd *start = &slab->ends[START], *end = &slab->ends[END];
  Vec2 away = {point.x - start->origin.x, point.y - start->origin.y};
  double across = away.y * start->ahead.x - away.x * start->ahead.y;
  return across > slab->right - margin && across < slab->left + margin &&
         away.x * start->ahead.x + away.y * start->ahead.y > -margin &&
         (point.x - end->origin.x) * end->ahead.x + (point.y - end->origin.y) * end->ahead.y < margin;
}

// Returns about how far away another road lies in a direction, or infinity.
static double distance_to_road(const Map *map, const Road *own, Vec2 from, Vec2 direction) {
  double size = plan_distance(map->bounds.min, map->bounds.max) + FIRST_LOOK, distance = FIRST_LOOK;
  while (distance <= size && isfinite(distance)) {
    Vec2 point = {from.x + direction.x * distance, from.y + direction.y * distance};
    RTreeSearch search;
    rtree_search(&search, &map->index, point, distance * LOOK_SPREAD);
    uint32_t index = rtree_next(&search);
    for (int visits = 0; index != NONE && visits < MOST_VISITS; visits++, index = rtree_next(&search)) {
      const Slab *slab = &map->slabs.items[index];
      if (section_road(map, &map->sections.items[slab->section]) != own &&
          is_near_slab(slab, point, distance * LOOK_SPREAD))
        return distance;
    }
    distance *= LOOK_GROWTH;
  }
  return INFINITY;
}

// A road leaves the map where it ends without a link, and has open land ahead or to one side.
static bool is_at_edge(const Map *map, const Lane *lane, RoadEnd end, const Frame *frame) {
  const Road *road = frame->road;
  if (lane_section(map, lane) != road_end_section(map, road, end) || road->links[end].kind != LINK_NONE) return false;
  Vec2 out = rotate2(frame->direction, (Vec2){end == END ? 1 : -1, 0});
  double ahead = distance_to_road(map, road, lane->ends[end], out);
  if (ahead <= JUST_AHEAD) return false;
  return isinf(ahead) || isinf(distance_to_road(map, road, lane->ends[end], (Vec2){-out.y, out.x})) ||
         isinf(distance_to_road(map, road, lane->ends[end], (Vec2){out.y, -out.x}));
}

static void check_end(Walk *walk, Way way, bool is_entry) {
  const Map *map = walk->pairing.map;
  if (is_linked(map, way, is_entry)) return;
  const Lane *lane = way_lane(map, way);
  const Section *section = way_section(map, way);
  RoadEnd end = is_entry == (way_sign(way) > 0) ? START : END;
  double s = end == START ? section->s : section->end;
  CrossSection cross;
  cross_section_at(map, section, s, &cross);
  if (lane_width(&cross, way / 2 - section->lanes.first) < TAPERED_WIDTH || is_at_edge(map, lane, end, &cross.frame) ||
      is_linked_beside(walk, way, LEFT, is_entry) || is_linked_beside(walk, way, RIGHT, is_entry))
    return;
  report_finding(walk->pairing.check, &RULES[is_entry ? UNREACHABLE : DEAD_END], element_of_lane(&walk->pairing, lane),
                 is_entry ? "Lane %d starts inside the map at s = %.3f, and no link or lane change leads to it."
                          : "Lane %d ends inside the map at s = %.3f, and no link or lane change leads on.",
                 lane->id, s);
  place_on_lane(&walk->pairing, lane, s);
}

static void run(Check *check) {
  Walk walk = {0};
  const Map *map = pair_map(check, &walk.pairing) ? walk.pairing.map : NULL;
  for (uint32_t i = 0; map && i < map->lanes.count; i++) {
    // Traffic can turn round on a lane that runs both ways.
    if (!use_carries_traffic(map->lanes.items[i].use) || !map->lanes.items[i].direction) continue;
    check_end(&walk, usual_way(map, i + 1), true);
    check_end(&walk, usual_way(map, i + 1), false);
  }
  free_pairing(&walk.pairing);
  free(walk.stretches.items);
}

const RuleGroup REACH_RULES = {RULES, LENGTH_OF(RULES), run};
