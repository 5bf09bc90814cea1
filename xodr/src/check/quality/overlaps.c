// Finds roads whose driving lanes lie on one another at one level, with no junction to say who goes where.
//
// The R-tree gives the slabs near each slab. Points on the driving lanes of the one are then located on the others, and
// the depth of an overlap is how far such a point lies from the nearest edge or end of those driving lanes.
#include "check/quality/pairing.h"

static const Rule RULES[] = {
    {"laneway:road.overlap", XODR_WARNING, "The driving lanes of two roads overlap only in a junction."}};

// Surfaces that are further apart in height than this many metres are two levels.
#define CLEARANCE 2.0
// Points are tried at steps of this many metres of s.
#define STEP 1.0
// Roads that are joined may overlap within this many metres of an end, and wherever they merge at a smaller angle than
// that of this cosine.
#define JOINT_LENGTH 20.0
#define MERGE_COSINE 0.85
// A road crosses itself only where its two parts are this many metres of s apart. Nearer ones fold over.
#define LOOP_LENGTH 40.0
// These bound the work on a file that piles roads on one spot, which is still reported.
enum { MOST_VISITS = 2048, MOST_NEIGHBOURS = 64, MOST_FINDINGS_A_ROAD = 16 };

typedef struct {
  const Slab *slab;
  const Road *road;
  bool is_joined;
} Neighbour;

typedef struct {
  Pairing pairing;
  const Road *road;
  const Road *reported[MOST_FINDINGS_A_ROAD];
  uint32_t reported_count;
  Neighbour neighbours[MOST_NEIGHBOURS];
  uint32_t neighbour_count;
} Walk;

static bool links_to(const Road *road, LinkKind kind, uint32_t target) {
  for (int end = START; end <= END; end++) {
    if (target != NONE && road->links[end].kind == kind && road->links[end].target == target) return true;
  }
  return false;
}

// Whether the two are linked, or lead to the same road or junction.
static bool are_joined(const Map *map, const Road *road, const Road *other) {
  for (int end = START; end <= END; end++) {
    if (road->links[end].kind != LINK_NONE && links_to(other, road->links[end].kind, road->links[end].target))
      return true;
  }
  return links_to(road, LINK_ROAD, (uint32_t)(other - map->roads.items)) ||
         links_to(other, LINK_ROAD, (uint32_t)(road - map->roads.items)) ||
         links_to(road, LINK_JUNCTION, other->junction) || links_to(other, LINK_JUNCTION, road->junction);
}

static bool is_reported(const Walk *walk, const Road *other) {
  for (uint32_t i = 0; i < walk->reported_count; i++) {
    if (walk->reported[i] == other) return true;
  }
  return walk->reported_count == MOST_FINDINGS_A_ROAD;
}

static bool has_traffic(const Map *map, const Section *section) {
  FOR_RANGE(i, section->lanes) {
    if (use_carries_traffic(map->lanes.items[i].use)) return true;
  }
  return false;
}

// Returns one of the four corners of the rectangle that holds the slab.
static Vec3 corner_of(const Slab *slab, int corner) {
  const SlabEnd *start = &slab->ends[START];
  const SlabEnd *end = &slab->ends[END];
  // In a bend, the outer edge ends further ahead than the reference line.
  double turn = fabs(start->ahead.x * end->ahead.y - start->ahead.y * end->ahead.x);
  double length = end->s - start->s + turn * greater(slab->left, -slab->right);
  Vec2 away = rotate2((Vec2){corner < 2 ? 0 : length, corner % 2 ? slab->left : slab->right}, start->ahead);
  return (Vec3){start->origin.x + away.x, start->origin.y + away.y, 0};
}

// Whether the other slab lies wholly to the left or to the right of this one.
static bool lies_beside(const Slab *slab, const Slab *other) {
  const SlabEnd *start = &slab->ends[START];
  int side = 0;
  for (int i = 0; i < 4; i++) {
    Vec3 corner = corner_of(other, i);
    double across = (corner.y - start->origin.y) * start->ahead.x - (corner.x - start->origin.x) * start->ahead.y;
    side += (across > slab->left) - (across < slab->right);
  }
  return abs(side) == 4;
}

// Only earlier slabs are taken, so that each pair is tried once.
static void find_neighbours(Walk *walk, const Slab *slab) {
  const Map *map = walk->pairing.map;
  const SlabEnd *start = &slab->ends[START];
  Box box = empty_box();
  for (int i = 0; i < 4; i++) box_include(&box, corner_of(slab, i));
  RTreeSearch search;
  rtree_search_box(&search, &map->index, &box);
  walk->neighbour_count = 0;
  for (uint32_t visits = 0; visits < MOST_VISITS && walk->neighbour_count < MOST_NEIGHBOURS; visits++) {
    uint32_t index = rtree_next(&search);
    if (index == NONE) return;
    const Slab *other = &map->slabs.items[index];
    const Section *section = &map->sections.items[other->section];
    const Road *road = section_road(map, section);
    if (other >= slab || other->low > slab->high + CLEARANCE || slab->low > other->high + CLEARANCE) continue;
    if (road == walk->road && start->s - other->ends[END].s < LOOP_LENGTH) continue;
    if (road->junction_id && walk->road->junction_id) continue;
    bool is_joined = road != walk->road && are_joined(map, walk->road, road);
    if (is_joined && (road->junction_id || walk->road->junction_id)) continue;
    if (!is_reported(walk, road) && has_traffic(map, section) && !lies_beside(slab, other) && !lies_beside(other, slab))
      walk->neighbours[walk->neighbour_count++] = (Neighbour){other, road, is_joined};
  }
}

// Returns about the s at which a point lies on the slab, or NaN if it lies beside it.
static double rough_s(const Slab *slab, Vec3 point) {
  double ahead[2];
  for (int end = START; end <= END; end++) {
    const SlabEnd *own = &slab->ends[end];
    Vec2 away = {point.x - own->origin.x, point.y - own->origin.y};
    double across = away.y * own->ahead.x - away.x * own->ahead.y;
    if (end == START && (across < slab->right || across > slab->left)) return NAN;
    ahead[end] = away.x * own->ahead.x + away.y * own->ahead.y;
  }
  if (ahead[START] < 0 || ahead[END] >= 0) return NAN;
  return mix(slab->ends[START].s, slab->ends[END].s, ahead[START] / (ahead[START] - ahead[END]));
}

static bool is_traffic_slot(const Map *map, const Section *section, uint32_t slot) {
  return use_carries_traffic(map->lanes.items[section->lanes.first + slot].use);
}

static bool is_near_end(const Road *road, double s) { return s < JOINT_LENGTH || s > road->length - JOINT_LENGTH; }

// A junction of the type "crossing" lists the stretches of its roads that lie on one another.
static bool is_in_crossing(const Map *map, const Road *road, double s) {
  FOR_RANGE(i, SINCE(map->road_sections, 0)) {
    const RoadStretch *stretch = &map->road_sections.items[i];
    if (stretch->road == road->id && s >= stretch->from - JOINT_LENGTH && s <= stretch->to + JOINT_LENGTH) return true;
  }
  return false;
}

static bool lies_on(const Walk *walk, const Neighbour *other, const Frame *own, Vec3 point) {
  const Map *map = walk->pairing.map;
  double s = rough_s(other->slab, point), tolerance = walk->pairing.check->tolerances.overlap + SAME_S;
  if (isnan(s)) return false;
  Vec2 place = road_coordinates(map, other->road, point, s);
  if (place.x <= tolerance || place.x >= other->road->length - tolerance) return false;
  const Section *section = road_section_at(map, other->road, place.x);
  CrossSection cross;
  cross_section_at(map, section, place.x, &cross);
  uint32_t slot = lane_slot_at(&cross, place.y);
  if (slot == NONE || !is_traffic_slot(map, section, slot)) return false;
  uint32_t right = slot, left = slot + 1;
  while (right && is_traffic_slot(map, section, right - 1)) right--;
  while (left < section->lanes.count && is_traffic_slot(map, section, left)) left++;
  if (lesser(place.y - cross.borders[right], cross.borders[left] - place.y) <= tolerance) return false;
  Vec3 surface = lane_surface(map, &cross, slot, place.y);
  if (fabs(surface.z - point.z) > CLEARANCE || plan_distance(surface, point) > STEP) return false;
  double cosine = own->direction.x * cross.frame.direction.x + own->direction.y * cross.frame.direction.y;
  return !other->is_joined ||
         !(fabs(cosine) > MERGE_COSINE || (is_near_end(walk->road, own->s) && is_near_end(other->road, place.x)));
}

static void check_point(Walk *walk, const Frame *frame, Vec3 point) {
  const Map *map = walk->pairing.map;
  Check *check = walk->pairing.check;
  for (uint32_t i = 0; i < walk->neighbour_count; i++) {
    const Neighbour *other = &walk->neighbours[i];
    if (!lies_on(walk, other, frame, point) || is_reported(walk, other->road)) continue;
    walk->reported[walk->reported_count++] = other->road;
    if (is_in_crossing(map, walk->road, frame->s)) continue;
    report_finding(check, RULES, walk->pairing.roads.items[walk->road - map->roads.items],
                   "At s = %.1f the driving lanes overlap those of road \"%.60s\" on one level, without a junction.",
                   frame->s, map_text(map, other->road->id));
    place_finding(check, point);
  }
}

static void check_slab(Walk *walk, const Slab *slab) {
  const Map *map = walk->pairing.map;
  const Section *section = &map->sections.items[slab->section];
  find_neighbours(walk, slab);
  int steps = (int)ceil((slab->ends[END].s - slab->ends[START].s) / STEP);
  for (int i = 0; i <= steps && steps && walk->neighbour_count; i++) {
    CrossSection cross;
    cross_section_at(map, section, mix(slab->ends[START].s, slab->ends[END].s, (double)i / steps), &cross);
    for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
      if (!is_traffic_slot(map, section, slot) || lane_width(&cross, slot) <= walk->pairing.check->tolerances.overlap)
        continue;
      const double places[] = {cross.borders[slot], lane_middle(&cross, slot), cross.borders[slot + 1]};
      for (size_t j = 0; j < LENGTH_OF(places); j++)
        check_point(walk, &cross.frame, frame_point(map, &cross.frame, places[j]));
    }
  }
}

static void run(Check *check) {
  Walk walk = {0};
  const Map *map = pair_map(check, &walk.pairing) ? walk.pairing.map : NULL;
  for (uint32_t i = 0; map && i < map->sections.count; i++) {
    const Section *section = &map->sections.items[i];
    if (walk.road != section_road(map, section)) walk.reported_count = 0;
    walk.road = section_road(map, section);
    if (!has_traffic(map, section)) continue;
    FOR_RANGE(slab, section->slabs) check_slab(&walk, &map->slabs.items[slab]);
  }
  free_pairing(&walk.pairing);
}

const RuleGroup OVERLAP_RULES = {RULES, LENGTH_OF(RULES), run};
