// From a position to the lanes at it.
#include "query/locate.h"

#include <stddef.h>
#include <string.h>

#include "query/index.h"

#define INSIDE 1e-6 // metres: this close to a lane counts as in it
#define CONVERGED 1e-8
#define HEIGHT_SHIFT 0.5 // the most that heights on a slope move a lane in plan, in any real map
#define LEVEL_GAP 2.0 // a z this far from a lane speaks against it as much as a distance in plan does

// These weigh a lane's preference. A radian of turn from the query's heading weighs 1, and so does a metre of height.
#define SUCCESSOR_HINT 0.5 // A successor of the hinted lane gets this share of the hint's weight.
#define HINT_WEIGHT 0.6 // With a z, the hint outweighs a small difference in height, but not another level.
#define TIE_WEIGHT 0.02
#define HINT_WEIGHT_IN_PLAN 1e7 // Without a z, the hint outweighs everything else.
#define TIE_WEIGHT_IN_PLAN 1e-5
#define HEIGHT_PER_RADIAN 1000 // Without a z, a heading outweighs the rule that the highest lane wins.
#define MAX_TIE_OFFSET 4.0 // Offsets count up to this many metres, and then weigh half as much as the lane's use.
#define SECTION_END_TIE 0.01

// Two matches are compared by the first of these, and then by the second. Lower is better.
typedef struct {
  double remoteness, preference;
} Rank;

typedef struct {
  const Map *map;
  const xodr_query *query;
  double reach; // the largest distance that is accepted in this pass
  xodr_match *matches;
  uint32_t count, capacity;
  bool is_unranked;
} Search;

xodr_query xodr_query_at(double x, double y) { return (xodr_query){.x = x, .y = y, .z = NAN, .heading = NAN}; }

static double hint_strength(const Map *map, uint32_t hint, uint32_t key) {
  const Lane *last = map_lane(map, hint);
  if (!last) return 0;
  if (key == hint) return 1;
  FOR_RANGE(i, last->successors) {
    if (map->edges.items[i] == key) return SUCCESSOR_HINT;
  }
  return 0;
}

static Rank rank_of(const Search *search, const xodr_match *match) {
  const Map *map = search->map;
  const xodr_query *query = search->query;
  const Lane *lane = map_lane(map, match->key);
  const Section *section = lane_section(map, lane);
  double turn = 0, hint = hint_strength(map, query->hint, match->key);
  if (!isnan(query->heading)) {
    CrossSection cross;
    cross_section_at(map, section, match->s, &cross);
    turn =
        fabs(wrap_angle(query->heading - lane_heading(map, &cross, match->key - 1 - section->lanes.first, match->t)));
    if (lane->direction < 0) turn = PI - turn;
    if (lane->direction == 0) turn = lesser(turn, PI - turn);
  }
  // Among equals, a lane for traffic wins, then the nearer centre, and then the section that starts here.
  double tie = (use_carries_traffic(lane->use) ? 0 : 1) +
               lesser(fabs(match->offset), MAX_TIE_OFFSET) / (2 * MAX_TIE_OFFSET) +
               (match->s > section->end - 2 * JUST_BEFORE ? SECTION_END_TIE : 0);
  if (isnan(query->z)) {
    double height = isnan(query->heading) ? match->position.z : match->position.z / HEIGHT_PER_RADIAN;
    return (Rank){match->distance, -HINT_WEIGHT_IN_PLAN * hint + turn - height + TIE_WEIGHT_IN_PLAN * tie};
  }
  double rise = fabs(query->z - match->position.z);
  return (Rank){norm2(match->distance, LEVEL_GAP * floor(rise / LEVEL_GAP)),
                rise + turn - HINT_WEIGHT * hint + TIE_WEIGHT * tie};
}

static bool is_better(const Search *search, const xodr_match *a, const xodr_match *b) {
  Rank first = rank_of(search, a), second = rank_of(search, b);
  if (fabs(first.remoteness - second.remoteness) > INSIDE) return first.remoteness < second.remoteness;
  return first.preference != second.preference ? first.preference < second.preference : a->key < b->key;
}

// Keeps the matches in order, one for each key.
static void offer(Search *search, const xodr_match *match) {
  xodr_match *matches = search->matches;
  if (search->is_unranked || !search->count) {
    if (search->count < search->capacity) matches[search->count++] = *match;
    return;
  }
  uint32_t freed = 0;
  while (freed < search->count && matches[freed].key != match->key) freed++;
  if (freed == search->count && search->count < search->capacity) {
    search->count++;
  } else {
    if (freed == search->count) freed--;
    if (!is_better(search, match, &matches[freed])) return;
  }
  uint32_t low = 0, high = freed;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (is_better(search, match, &matches[middle])) high = middle;
    else low = middle + 1;
  }
  memmove(matches + low + 1, matches + low, (freed - low) * sizeof *matches);
  matches[low] = *match;
}

static double ahead_of(const xodr_query *query, Vec2 origin, Vec2 normal) {
  return (query->x - origin.x) * normal.x + (query->y - origin.y) * normal.y;
}

// Finds the s whose line across the road passes through the point, or the slab's nearer end if that is within reach.
static bool find_foot(const Search *search, const Slab *slab, double reach, Frame *frame) {
  const Section *section = &search->map->sections.items[slab->section];
  const Road *road = section_road(search->map, section);
  double low = slab->ends[0].s, high = slab->ends[1].s;
  double at_low = ahead_of(search->query, slab->ends[0].origin, slab->ends[0].ahead);
  double at_high = ahead_of(search->query, slab->ends[1].origin, slab->ends[1].ahead);
  if (at_low * at_high > 0 || at_low == at_high) {
    if (lesser(fabs(at_low), fabs(at_high)) > reach) return false;
    frame_at(search->map, road, fabs(at_low) < fabs(at_high) ? low : high, frame);
    return true;
  }
  // Newton's method for the first step, where the curvature gives the slope, then the secant. Both stay in the bracket.
  double s = mix(low, high, at_low / (at_low - at_high)), before = s, at_before = 0;
  for (int i = 0; i < 60; i++) {
    flat_frame_at(search->map, road, s, frame);
    if (road->superelevations.count) complete_frame(search->map, frame);
    double x = search->query->x - frame->origin.x, y = search->query->y - frame->origin.y;
    Vec2 normal = road->superelevations.count ? across_normal(frame->lateral) : frame->direction;
    double ahead = x * normal.x + y * normal.y;
    if (fabs(ahead) < CONVERGED || high - low < CONVERGED) break;
    if (ahead * at_low > 0) low = s;
    else high = s;
    double next = i ? s - ahead * (s - before) / (ahead - at_before)
                    : s + ahead / (1 - frame->curvature * (y * frame->direction.x - x * frame->direction.y));
    before = s;
    at_before = ahead;
    s = next > low && next < high ? next : (low + high) / 2;
  }
  if (!road->superelevations.count) complete_frame(search->map, frame);
  return true;
}

// Heights, level lanes and shapes move a lane off the road's plane. This follows the lane's own surface to the point.
static double follow_surface(const Map *map, Vec3 target, CrossSection *cross, uint32_t slot, double t) {
  bool is_level = map->lanes.items[cross->section->lanes.first + slot].is_level;
  for (int i = 0; i < 12; i++) {
    const Frame *frame = &cross->frame;
    Vec3 miss = subtract(target, lane_surface(map, cross, slot, t)),
         lateral = is_level ? frame_left(frame) : frame->lateral;
    if (norm2(miss.x, miss.y) < 10 * CONVERGED) break;
    double across = dot(miss, frame_left(frame)) / dot(lateral, frame_left(frame));
    miss = moved(miss, lateral, -across);
    double pace = 1 - frame->curvature * dot(subtract(target, frame->origin), frame_left(frame));
    t += across;
    cross_section_at(map, cross->section,
                     frame->s + (miss.x * frame->direction.x + miss.y * frame->direction.y) /
                                    copysign(greater(fabs(pace), 0.1), pace),
                     cross);
  }
  return t;
}

static Vec3 nearest_across(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  double middle = lane_middle(cross, slot), half = lane_width(cross, slot) / 2;
  return lane_surface(map, cross, slot, clamp(t, middle - half, middle + half));
}

// A border that tapers is nearer than it is straight across. This slides along it.
static double distance_to_border(const Map *map, Vec3 target, const CrossSection *start, uint32_t slot, double t) {
  const double step = 0.01;
  Vec3 point = nearest_across(map, start, slot, t);
  double best = plan_distance(target, point), s = start->frame.s;
  for (int i = 0; i < 4; i++) {
    CrossSection cross;
    cross_section_at(map, start->section, s + step < start->section->end ? s + step : s - step, &cross);
    if (cross.frame.s == s) break;
    Vec3 tangent = scaled(subtract(nearest_across(map, &cross, slot, t), point), 1 / (cross.frame.s - s));
    tangent.z = 0;
    double slide = dot(subtract(target, point), tangent) / greater(dot(tangent, tangent), 1e-6);
    if (fabs(slide) < step) break;
    cross_section_at(map, start->section, s + slide, &cross);
    s = cross.frame.s;
    point = nearest_across(map, &cross, slot, t);
    best = lesser(plan_distance(target, point), best);
  }
  return best;
}

static void try_lane(Search *search, const CrossSection *cross, uint32_t slot, double t) {
  const Map *map = search->map;
  Vec3 target = {search->query->x, search->query->y, 0};
  if (lane_width(cross, slot) < INSIDE) return;
  const Frame *frame = &cross->frame;
  bool is_plane = !frame->has_profile && !cross->section->has_heights && !cross->section->has_level_lanes;
  xodr_match match = {cross->section->lanes.first + slot + 1,
                      frame->s,
                      t,
                      t - lane_middle(cross, slot),
                      0,
                      is_plane ? moved(frame->origin, frame->lateral, t) : lane_surface(map, cross, slot, t)};
  Vec3 miss = subtract(target, match.position);
  bool is_met = miss.x * miss.x + miss.y * miss.y < INSIDE * INSIDE;
  if (fabs(match.offset) <= lane_width(cross, slot) / 2) match.distance = is_met ? 0 : norm2(miss.x, miss.y);
  else if (is_met && search->reach > 0) match.distance = distance_to_border(map, target, cross, slot, t);
  else match.distance = plan_distance(target, nearest_across(map, cross, slot, t));
  if (match.distance < INSIDE) match.distance = 0;
  if (match.distance <= search->reach) offer(search, &match);
}

static inline bool has_wanted_type(const Search *search, const Lane *lane) {
  const xodr_query *query = search->query;
  if (query->traffic_only && !use_carries_traffic(lane->use)) return false;
  for (uint32_t i = 0; i < query->type_count; i++) {
    if (slice_is(map_slice(search->map, lane->type), query->types[i])) return true;
  }
  return !query->types;
}

// Tells whether a lane of the slab can be within reach of the point. It has no branch that could be mispredicted.
static inline bool is_near_slab(const Slab *slab, double x, double y, double reach) {
  const SlabEnd *start = &slab->ends[0], *end = &slab->ends[1];
  double across = (y - start->origin.y) * start->ahead.x - (x - start->origin.x) * start->ahead.y;
  double at_start = (x - start->origin.x) * start->ahead.x + (y - start->origin.y) * start->ahead.y,
         at_end = (x - end->origin.x) * end->ahead.x + (y - end->origin.y) * end->ahead.y;
  int is_abreast = (at_start * at_end <= 0) | (lesser(fabs(at_start), fabs(at_end)) <= reach + HEIGHT_SHIFT);
  return is_abreast & (across >= slab->right - reach) & (across <= slab->left + reach);
}

// Tries the lanes of a section whose surface may lie beside the road's plane. `left` is the point's distance from the
// reference line in plan.
static void try_raised_lanes(Search *search, const CrossSection *cross, double left) {
  const Map *map = search->map;
  Range lanes = cross->section->lanes;
  double t = left / cross->frame.profile_axis.z, slack = HEIGHT_SHIFT + fabs(t - left);
  for (uint32_t slot = 0; slot < lanes.count; slot++) {
    double gap = (fabs(t - lane_middle(cross, slot)) - lane_width(cross, slot) / 2) * cross->frame.profile_axis.z;
    if (gap > 2 * search->reach + slack || !has_wanted_type(search, &map->lanes.items[lanes.first + slot])) continue;
    // The borders beyond the section's own are left out, which are most of the struct.
    CrossSection own;
    memcpy(&own, cross, offsetof(CrossSection, borders) + (lanes.count + 1) * sizeof *own.borders);
    double own_t = follow_surface(map, (Vec3){search->query->x, search->query->y, 0}, &own, slot, t);
    try_lane(search, &own, slot, own_t);
  }
}

// Does the same for lanes that lie in the plane.
static inline void try_plane_lanes(Search *search, const CrossSection *cross, double left) {
  Range lanes = cross->section->lanes;
  double plan_share = cross->frame.profile_axis.z, t = left, reach = 2 * search->reach + 2 * INSIDE;
  if (plan_share != 1) {
    t /= plan_share;
    reach /= plan_share;
  }
  // The lanes are listed first, since a branch on which of them holds the point could not be predicted.
  uint8_t near[MAX_SECTION_LANES + 1];
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < lanes.count; slot++) {
    near[count] = (uint8_t)slot;
    count += fabs(t - lane_middle(cross, slot)) - lane_width(cross, slot) / 2 <= reach;
  }
  for (const uint8_t *slot = near; slot < near + count; slot++) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): The count grows by at most 1 for each slot.
    if (has_wanted_type(search, &search->map->lanes.items[lanes.first + *slot])) try_lane(search, cross, *slot, t);
  }
}

// `cross` is room to work in. It keeps fixed borders for the next call, and its `section` must start as NULL.
static void try_slab(Search *search, const Slab *slab, CrossSection *cross) {
  const Map *map = search->map;
  const Section *section = &map->sections.items[slab->section];
  const Road *road = section_road(map, section);
  bool leaves_plane = section->has_level_lanes ||
                      (section->has_heights && (road->elevations.count || road->grid != NONE)) ||
                      (road->superelevations.count && (section->has_heights || road_has_profile(road)));
  const Frame *frame = &cross->frame;
  if (!find_foot(search, slab, search->reach + (leaves_plane ? HEIGHT_SHIFT : 2 * INSIDE), &cross->frame)) return;
  if (cross->section != section || !section->has_fixed_borders) cross_section_on_frame(map, section, cross);
  double left = (search->query->y - frame->origin.y) * frame->direction.x -
                (search->query->x - frame->origin.x) * frame->direction.y;
  if (leaves_plane) try_raised_lanes(search, cross, left);
  else try_plane_lanes(search, cross, left);
}

static void try_all_slabs(Search *search) {
  RTreeSearch boxes;
  CrossSection cross;
  cross.section = NULL;
  search->count = 0;
  rtree_search(&boxes, &search->map->index, (Vec2){search->query->x, search->query->y}, search->reach);
  for (uint32_t slab = rtree_next(&boxes); slab != NONE; slab = rtree_next(&boxes)) {
    const Slab *own = &search->map->slabs.items[slab];
    if (is_near_slab(own, search->query->x, search->query->y, search->reach)) try_slab(search, own, &cross);
  }
}

uint32_t locate_unranked(const Map *map, Vec2 point, xodr_match *matches, uint32_t capacity) {
  xodr_query query = xodr_query_at(point.x, point.y);
  Search search = {map, &query, 0, matches, 0, capacity, .is_unranked = true};
  try_all_slabs(&search);
  return search.count;
}

void locate_packet(const Map *map, const xodr_query *filter, const Vec3 *points, uint32_t count, xodr_match *matches) {
  xodr_query query = *filter;
  PacketSearch boxes;
  CrossSection cross;
  cross.section = NULL;
  uint32_t held = 0;
  for (uint32_t i = 0; i < count; i++) matches[i].key = 0;
  packet_search(&boxes, &map->index, points, count);
  // Points that take one slab after each other also take the same branches, and find its records in the cache.
  for (uint32_t slab = packet_next(&boxes, &held); slab != NONE; slab = packet_next(&boxes, &held)) {
    uint32_t near = 0;
    for (; held; held &= held - 1) {
      int i = __builtin_ctz(held);
      near |= (uint32_t)is_near_slab(&map->slabs.items[slab], points[i].x, points[i].y, 0) << i;
    }
    for (; near; near &= near - 1) {
      int i = __builtin_ctz(near);
      query.x = points[i].x;
      query.y = points[i].y;
      query.z = points[i].z;
      try_slab(&(Search){map, &query, 0, &matches[i], matches[i].key != 0, 1}, &map->slabs.items[slab], &cross);
    }
  }
  // A lane beside the point may rank higher than none, or than one on another level.
  for (uint32_t i = 0; i < count && filter->max_distance > 0; i++) {
    query.x = points[i].x;
    query.y = points[i].y;
    query.z = points[i].z;
    if (matches[i].key && rank_of(&(Search){map, &query}, &matches[i]).remoteness <= 0) continue;
    if (!xodr_locate(map, &query, &matches[i], 1)) matches[i].key = 0;
  }
}

uint32_t xodr_locate(const xodr_map *map, const xodr_query *query, xodr_match *matches, uint32_t capacity) {
  if (!capacity || !isfinite(query->x) || !isfinite(query->y)) return 0;
  Vec3 point = {query->x, query->y, 0};
  double limit = greater(query->max_distance, 0);
  if (limit > 0)
    limit = lesser(limit, plan_distance(point, map->bounds.min) + plan_distance(map->bounds.min, map->bounds.max) + 1);
  // The search widens until nothing beyond it could rank higher than what it has.
  Search search = {map, query, capacity == 1 ? 0 : lesser(limit, 8), matches, 0, capacity};
  while (true) {
    try_all_slabs(&search);
    if (search.reach >= limit) return search.count;
    if (search.count == capacity && rank_of(&search, &matches[capacity - 1]).remoteness <= search.reach)
      return capacity;
    search.reach = lesser(4 * search.reach + 2, limit);
  }
}
