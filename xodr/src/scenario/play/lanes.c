#include "scenario/play/lanes.h"

#include "query/speeds.h"

#define AT_THE_END 0.01 // A passage within this many metres of a lane's end leaves from there.
#define CHANGE_COST 50.0 // A route takes a detour of this many metres to keep its lane.
#define JUNCTION_COST 1e6 // A route with the fewest junctions takes one of this many to avoid one.
#define USUAL_SPEED (50 / 3.6)
#define TOP_SPEED (130 / 3.6)
#define BEND_STEP 5.0 // The bends between two spots are summed in steps of this many metres, or longer ones.
enum { MAX_BEND_STEPS = 64 };

static uint32_t with_branch(Way branches[MAX_BRANCHES], uint32_t count, Way way) {
  for (uint32_t i = 0; i < count; i++) {
    if (branches[i] == way) return count;
  }
  if (count < MAX_BRANCHES) branches[count++] = way;
  return count;
}

uint32_t ways_onward(const Map *map, Way way, Way branches[MAX_BRANCHES]) {
  uint32_t count = 0;
  double exit = way_exit(map, way);
  FOR_DEPARTURES(passage, map, way) {
    if (fabs(passage->from_s - exit) < AT_THE_END) count = with_branch(branches, count, passage->to);
  }
  FOR_RANGE(i, way_lane(map, way)->arrivals) {
    const Passage *passage = &map->passages.items[i];
    if (passage->to == (way ^ 1) && fabs(passage->to_s - exit) < AT_THE_END)
      count = with_branch(branches, count, passage->from ^ 1);
  }
  return count;
}

// ---- Searching

static double s_length(const Map *map, Way way) { return way_section(map, way)->end - way_section(map, way)->s; }

static double cost_through(const Map *map, Way way, Strategy strategy) {
  double length = s_length(map, way);
  if (strategy == BY_JUNCTIONS && way_road(map, way)->junction != NONE && way_section(map, way)->s == 0)
    return length + JUNCTION_COST;
  if (strategy != BY_TIME) return length;
  double limit = way_speed_limit(map, way, way_section(map, way)->s + length / 2, XODR_VEHICLE_PASSENGER_CAR).max;
  return length * USUAL_SPEED / (limit > 0 ? lesser(limit, TOP_SPEED) : USUAL_SPEED);
}

static void offer(Run *run, const WayQuery *query, Way way, Way before, double cost) {
  WayMark *mark = &run->marks[way];
  if (query->keeps_to_traffic && !way_exists(run->map, way)) return;
  if (mark->search == run->search && mark->cost <= cost) return;
  *mark = (WayMark){run->search, before, cost};
  heap_push(&run->error, &run->heap, (Pending){cost, way});
}

static bool is_goal(const Map *map, const WayQuery *query, Way way) {
  if (query->to == NONE) return way_road(map, way) == query->road;
  return way_section(map, way) == way_section(map, query->to) && way % 2 == query->to % 2;
}

// Offers what follows a way, and at some cost what follows the lanes beside it. `before` is recorded for them all.
static void go_on(Run *run, const WayQuery *query, Way way, Way before, double cost) {
  const Map *map = run->map;
  FOR_RANGE(lane, way_section(map, way)->lanes) {
    Way beside = way_of(lane + 1, way % 2), branches[MAX_BRANCHES];
    if (beside != way && query->keeps_to_traffic && !way_exists(map, beside)) continue;
    double changes = query->to == NONE ? 0 : fabs((double)lane - way_key(way) + 1);
    for (uint32_t i = 0, count = ways_onward(map, beside, branches); i < count; i++)
      offer(run, query, branches[i], before, cost + changes * CHANGE_COST);
  }
}

Way search_ways(Run *run, WayQuery query) {
  if (!run->marks) run->marks = allocate_zeroed(&run->error, 2 * (size_t)run->map->lanes.count, sizeof *run->marks);
  if (!run->marks) return NONE;
  run->search++;
  run->heap.count = 0;
  go_on(run, &query, query.from, NONE, 0);
  while (run->heap.count) {
    double cost = run->heap.items[0].priority;
    Way way = heap_pop(&run->heap);
    if (cost > run->marks[way].cost) continue;
    if (is_goal(run->map, &query, way)) return way;
    go_on(run, &query, way, way, cost + cost_through(run->map, way, query.strategy));
  }
  return NONE;
}

// ---- Distances

// Returns the signed length of the line at t between two places of a road.
static double lane_metres(const Map *map, const Road *road, double from, double to, double t) {
  int steps = (int)clamp(ceil(fabs(to - from) / BEND_STEP), 1, MAX_BEND_STEPS);
  double turn = 0;
  Frame before, after;
  frame_at(map, road, from, &before);
  for (int i = 1; i <= steps; i++, before = after) {
    frame_at(map, road, mix(from, to, (double)i / steps), &after);
    Vec2 a = before.direction, b = after.direction;
    turn += atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
  }
  return to - from - turn * t;
}

static const RoadLinkage *linkage_of(Run *run, const Road *from, RoadEnd end, const Road *to) {
  const Map *map = run->map;
  RoadLinkage wanted = {2 * (uint32_t)(from - map->roads.items) + (end == END) + 1, (uint32_t)(to - map->roads.items)};
  RoadLinkage *known = &run->linkages[(wanted.from * 31 + wanted.to) % KNOWN_LINKAGES];
  if (known->from == wanted.from && known->to == wanted.to) return known;
  *known = wanted;
  Range lanes = road_end_section(map, from, end)->lanes;
  Way way = lanes.count ? search_ways(run, (WayQuery){way_of(lanes.first + 1, end == START), NONE, to}) : NONE;
  if (way == NONE) return known;
  known->is_found = true;
  known->arrives_against = way % 2;
  for (way = run->marks[way].before; way != NONE; way = run->marks[way].before) {
    known->between += s_length(map, way);
    known->lane_between += way_lane(map, way)->length;
  }
  return known;
}

// The gap by way of one end of the first spot's road, where `between` describes the roads between the two.
typedef struct {
  double exit, entry; // The way leaves the first road at this s, and enters the second at that.
  double sign; // It leaves with s for 1, and against it for -1.
  RoadLinkage between;
} Detour;

static double detour_length(const Detour *it, const Spot *from, const Spot *to) {
  return fabs(it->exit - from->s) + it->between.between + fabs(to->s - it->entry);
}

static bool find_on_course(const Map *map, const Spot *from, const Spot *to, const Course *course, uint32_t leg,
                           Detour *out) {
  if (!course || leg >= course->count || way_road(map, course->items[leg].way) != spot_road(map, from)) return false;
  const CourseLeg *first = &course->items[leg];
  *out = (Detour){first->to, .sign = way_sign(first->way)};
  for (const CourseLeg *it = first + 1; it < course->items + course->count; it++) {
    out->entry = it->from;
    out->between.arrives_against = it->way % 2;
    if (way_section(map, it->way) == lane_section(map, spot_lane(map, to))) return true;
    out->between.between += s_length(map, it->way);
    out->between.lane_between += way_lane(map, it->way)->length;
  }
  return false;
}

bool find_road_gap(Run *run, const Spot *from, const Spot *to, const Course *course, uint32_t leg, RoadGap *out) {
  const Map *map = run->map;
  const Road *road = spot_road(map, from), *other = spot_road(map, to);
  // Roads of one junction overlap, so a spot on one of them also has a place on the other.
  bool is_beside = road != other && road->junction != NONE && road->junction == other->junction;
  double s = is_beside ? road_coordinates(map, road, to->position, from->s).x : to->s;
  double best = road == other || is_beside ? fabs(s - from->s) : INFINITY;
  Detour detour = {0};
  bool is_on_course = isinf(best) && find_on_course(map, from, to, course, leg, &detour), is_direct = !is_on_course;
  // The way round is shorter only if the other spot is more than half the road away.
  for (RoadEnd end = START; end <= END && !is_on_course && best > road->length / 2; end++) {
    RoadLinkage linkage = *linkage_of(run, road, end, other);
    Detour it = {end == END ? road->length : 0, linkage.arrives_against ? other->length : 0, end == END ? 1 : -1,
                 linkage};
    if (!linkage.is_found || detour_length(&it, from, to) >= best) continue;
    best = detour_length(&it, from, to);
    detour = it;
    is_direct = false;
  }
  if (is_direct) {
    bool is_flipped = is_beside && fabs(wrap_angle(to->lane_heading - from->lane_heading)) > PI / 2;
    if (isfinite(best)) *out = (RoadGap){s - from->s, lane_metres(map, road, from->s, s, from->t), is_flipped};
    return isfinite(best);
  }
  double lanes = fabs(lane_metres(map, road, from->s, detour.exit, from->t)) + detour.between.lane_between +
                 fabs(lane_metres(map, other, detour.entry, to->s, to->t));
  *out = (RoadGap){detour.sign * detour_length(&detour, from, to), detour.sign * lanes,
                   detour.between.arrives_against != (detour.sign < 0)};
  return true;
}
