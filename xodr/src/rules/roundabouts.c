// Finds roundabouts: those that a group declares, rings of one-way roads, and single junctions with an island.
#include "route/ways.h"
#include "rules/rules.h"

// A ring is no longer than this, in metres. At least this share of it bends towards its centre, which tells it from
// the one-way streets around a block, and it never turns away by more than this many radians.
#define MAX_RING_LENGTH 800.0
#define MIN_BENT_SHARE 0.5
#define MAX_OUTWARD_TURN 0.6
// A road bends if it turns by at least this share of what a circle of the ring's length would.
#define BEND_SHARE 0.3
// Roads are sampled at steps of this many metres.
#define SAMPLE_STEP 4.0
// A way through a single junction's roundabout turns outwards by this much on its way in and on its way out, and by
// this much around the island. Both are radians.
#define ENTRY_TURN 0.2
#define ISLAND_TURN 2.2
enum { MAX_RING_WAYS = 64, MAX_SAMPLES = 64, SEARCH_BUDGET = 512, MIN_ARMS = 2, MIN_ISLAND_ARMS = 3 };

// The sum of points along a ring, each weighted by the length that it stands for.
typedef struct {
  Vec3 sum;
  double length, bent_length;
  double turn, most_turn, least_turn; // towards the centre: so far, at its greatest and at its least
  double outward; // the furthest that the turn has fallen back
  double heading; // NaN before the first sample
  double first_heading;
} Walk;

// Where every road is one-way, the search comes to each way hundreds of times, and so it remembers what it found there.
typedef struct {
  float length, turn, most_turn, least_turn, outward, heading, first_heading; // These are as in Walk.
  bool is_walked, is_classified, is_one_way;
} WayMemo;

typedef struct {
  Map *map;
  xodr_error *error;
  Way ways[MAX_RING_WAYS];
  uint32_t budget;
  WayMemo *memos; // There is one for each way.
} Search;

// `least_bend` is the curvature from which a step counts as bent.
static void walk_road(const Map *map, const Road *road, double from, double to, double least_bend, Walk *walk) {
  uint32_t steps = (uint32_t)clamp(ceil(fabs(to - from) / SAMPLE_STEP), 1, MAX_SAMPLES);
  double step = fabs(to - from) / steps;
  for (uint32_t i = 0; i <= steps; i++) {
    Frame frame;
    frame_at(map, road, mix(from, to, (double)i / steps), &frame);
    double heading = frame_heading(&frame) + (to < from ? PI : 0);
    double turn = isnan(walk->heading) ? 0 : wrap_angle(heading - walk->heading) * (road->is_left_hand ? -1 : 1);
    if (isnan(walk->heading)) walk->first_heading = heading;
    walk->heading = heading;
    walk->turn += turn;
    walk->most_turn = greater(walk->turn, walk->most_turn);
    walk->least_turn = lesser(walk->turn, walk->least_turn);
    walk->outward = greater(walk->most_turn - walk->turn, walk->outward);
    if (!i) continue;
    walk->sum = moved(walk->sum, frame.origin, step);
    walk->length += step;
    if (turn >= least_bend * step) walk->bent_length += step;
  }
}

static void walk_way(const Map *map, Way way, double least_bend, Walk *walk) {
  if (way_entry(map, way) != way_exit(map, way))
    walk_road(map, way_road(map, way), way_entry(map, way), way_exit(map, way), least_bend, walk);
}

static bool is_one_way(const Map *map, Way way) {
  FOR_RANGE(i, way_section(map, way)->lanes) {
    if (use_carries_traffic(map->lanes.items[i].use) && way_exists(map, 2 * i + (way + 1) % 2)) return false;
  }
  return use_carries_traffic(way_lane(map, way)->use);
}

static bool is_known_one_way(const Search *search, Way way) {
  WayMemo *memo = &search->memos[way];
  if (!memo->is_classified) memo->is_one_way = is_one_way(search->map, way);
  memo->is_classified = true;
  return memo->is_one_way;
}

// This does what walk_way would, as far as the length and the turns go.
static void add_way(const Search *search, Way way, Walk *walk) {
  WayMemo *memo = &search->memos[way];
  if (!memo->is_walked) {
    Walk own = {.heading = NAN};
    walk_way(search->map, way, 0, &own);
    *memo = (WayMemo){(float)own.length,  (float)own.turn,    (float)own.most_turn,     (float)own.least_turn,
                      (float)own.outward, (float)own.heading, (float)own.first_heading, .is_walked = true};
  }
  if (isnan(memo->heading)) return;
  if (!isnan(walk->heading))
    walk->turn += wrap_angle(memo->first_heading - walk->heading) * (way_road(search->map, way)->is_left_hand ? -1 : 1);
  walk->outward = greater(greater(walk->outward, memo->outward), walk->most_turn - walk->turn - memo->least_turn);
  walk->most_turn = greater(walk->most_turn, walk->turn + memo->most_turn);
  walk->turn += memo->turn;
  walk->length += memo->length;
  walk->heading = memo->heading;
}

static uint32_t add_roundabout(Map *map, xodr_error *error, const Walk *walk, uint32_t group) {
  PUSH(error, map->roundabouts,
       (xodr_roundabout){scaled(walk->sum, 1 / greater(walk->length, S_TOLERANCE)), walk->length / (2 * PI), group});
  return failed(error) ? NONE : map->roundabouts.count - 1;
}

static void mark_road(Map *map, Road *road, uint32_t roundabout) {
  road->roundabout = roundabout;
  if (road->junction != NONE) map->junctions.items[road->junction].roundabout = roundabout;
  for (int end = START; end <= END; end++) {
    if (road->links[end].kind == LINK_JUNCTION) map->junctions.items[road->links[end].target].roundabout = roundabout;
  }
}

// Takes the first `count` ways of the search as a ring, if they are round and other roads join them.
static bool accept_ring(Search *search, uint32_t count, double length) {
  Map *map = search->map;
  Walk walk = {.heading = NAN};
  uint32_t arms = 0, known = NONE;
  for (uint32_t i = 0; i < count; i++) {
    const Road *road = way_road(map, search->ways[i]);
    walk_way(map, search->ways[i], BEND_SHARE * 2 * PI / length, &walk);
    // Lanes that leave the ring or join it are counted on all lanes of the section, since an inner lane has none.
    FOR_RANGE(j, way_section(map, search->ways[i])->lanes) {
      const Lane *lane = &map->lanes.items[j];
      arms += use_carries_traffic(lane->use) && (lane->successors.count > 1 || lane->predecessors.count > 1);
    }
    if (road->junction != NONE && map->junctions.items[road->junction].roundabout != NONE)
      known = map->junctions.items[road->junction].roundabout;
    if (road->roundabout != NONE) known = road->roundabout;
  }
  if (fabs(walk.turn - 2 * PI) > PI / 2 || walk.bent_length < MIN_BENT_SHARE * walk.length ||
      (arms < MIN_ARMS && known == NONE))
    return false;
  if (known == NONE) known = add_roundabout(map, search->error, &walk, NONE);
  for (uint32_t i = 0; i < count; i++)
    mark_road(map, &map->roads.items[way_section(map, search->ways[i])->road], known);
  return true;
}

static bool extend_ring(Search *search, uint32_t count, Walk walk) {
  const Map *map = search->map;
  Way last = search->ways[count - 1];
  bool is_walked = false;
  FOR_DEPARTURES(passage, map, last) {
    if (!search->budget || !is_known_one_way(search, passage->to)) continue;
    search->budget--;
    // Most ways lead straight into a two-way road, and are never measured.
    if (!is_walked) add_way(search, last, &walk);
    is_walked = true;
    if (walk.outward > MAX_OUTWARD_TURN || walk.length > MAX_RING_LENGTH || walk.turn > 2.5 * PI) return false;
    // The lanes of a ring may spiral, so it closes at any lane of the section where it began.
    if (way_section(map, passage->to) == way_section(map, search->ways[0])) {
      if (accept_ring(search, count, walk.length)) return true;
    } else if (count < MAX_RING_WAYS) {
      search->ways[count] = passage->to;
      if (extend_ring(search, count + 1, walk)) return true;
    }
  }
  return false;
}

// Whether a connecting road swings out, bends around an island and swings out again.
static bool circles_island(const Map *map, Way way, Walk *walk) {
  const Road *road = way_road(map, way);
  *walk = (Walk){.heading = NAN};
  double from = way % 2 ? road->length : 0, to = road->length - from;
  walk_road(map, road, from, mix(from, to, 0.25), 0, walk);
  double entry = walk->outward;
  if (entry < ENTRY_TURN) return false;
  walk_road(map, road, mix(from, to, 0.25), to, 0, walk);
  return walk->most_turn + entry >= ISLAND_TURN && walk->most_turn - walk->turn >= ENTRY_TURN;
}

// Some exporters make a whole roundabout one junction, whose roads each run from an entry to an exit.
static void find_island(Map *map, xodr_error *error, Junction *junction) {
  Walk total = {0};
  uint32_t count = 0;
  double radius = 0;
  FOR_RANGE(i, junction->junction_roads) {
    const Road *road = &map->roads.items[map->junction_roads.items[i]];
    const Section *section = road_end_section(map, road, START);
    Walk walk;
    // Three bends need three records, and most connecting roads are one short curve.
    if (road->curves.count < 3 || road->length < 6 * SAMPLE_STEP || !section->lanes.count ||
        !circles_island(map, usual_way(map, section->lanes.first + 1), &walk))
      continue;
    Frame middle;
    frame_at(map, road, road->length / 2, &middle);
    if (fabs(middle.curvature) * MAX_RING_LENGTH < 2 * PI) continue;
    total.sum = add(total.sum, moved(middle.origin, frame_left(&middle), 1 / middle.curvature));
    radius += 1 / fabs(middle.curvature);
    count++;
  }
  if (count < MIN_ISLAND_ARMS) return;
  total.length = 2 * PI * radius / count;
  total.sum = scaled(total.sum, total.length / count);
  junction->roundabout = add_roundabout(map, error, &total, NONE);
}

static bool ends_in(const Map *map, const Road *road, RoadEnd end, uint32_t roundabout) {
  return road->links[end].kind == LINK_JUNCTION &&
         map->junctions.items[road->links[end].target].roundabout == roundabout;
}

// A group says which junctions form a roundabout, whatever its shape. Its ring is made of the roads between them.
static void declare_roundabout(Map *map, xodr_error *error, uint32_t group) {
  Range members = map->junction_groups.items[group].references;
  uint32_t roundabout = NONE;
  FOR_RANGE(i, members) {
    uint32_t junction = map_find(map, ID_JUNCTION, map->references.items[i].id);
    if (junction != NONE && roundabout == NONE) roundabout = map->junctions.items[junction].roundabout;
  }
  bool is_new = roundabout == NONE;
  Walk walk = {.heading = NAN};
  if (is_new) roundabout = map->roundabouts.count;
  FOR_RANGE(i, members) {
    uint32_t index = map_find(map, ID_JUNCTION, map->references.items[i].id);
    if (index == NONE || map->junctions.items[index].roundabout != NONE) continue;
    map->junctions.items[index].roundabout = roundabout;
    FOR_RANGE(j, map->junctions.items[index].junction_roads) {
      const Road *road = &map->roads.items[map->junction_roads.items[j]];
      walk_road(map, road, 0, road->length, 0, &walk);
    }
  }
  if (!is_new) {
    map->roundabouts.items[roundabout].group = group;
  } else if (add_roundabout(map, error, &walk, group) != NONE) {
    map->roundabouts.items[roundabout].radius = NAN;
    if (!(walk.length > 0)) map->roundabouts.items[roundabout].centre = (Vec3){NAN, NAN, NAN};
  }
}

void find_roundabouts(Map *map, xodr_error *error) {
  Search search = {map, error, .memos = allocate_zeroed(error, 2 * (size_t)map->lanes.count, sizeof(WayMemo))};
  if (!search.memos) return;
  FOR_RANGE(i, SINCE(map->lanes, 0)) {
    Way way = usual_way(map, i + 1);
    // Every ring has a lane from which traffic can leave it.
    const Lane *lane = &map->lanes.items[i];
    if (lane->successors.count < 2 || way_road(map, way)->roundabout != NONE || !is_one_way(map, way)) continue;
    search.ways[0] = way;
    search.budget = SEARCH_BUDGET;
    extend_ring(&search, 1, (Walk){.heading = NAN});
  }
  free(search.memos);
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    if (map->junctions.items[i].roundabout == NONE) find_island(map, error, &map->junctions.items[i]);
  }
  FOR_RANGE(i, SINCE(map->junction_groups, 0)) {
    if (!failed(error) && slice_is(map_slice(map, map->junction_groups.items[i].type), "roundabout"))
      declare_roundabout(map, error, i);
  }
  FOR_RANGE(i, SINCE(map->roads, 0)) {
    Road *road = &map->roads.items[i];
    uint32_t roundabout =
        road->links[START].kind == LINK_JUNCTION ? map->junctions.items[road->links[START].target].roundabout : NONE;
    if (roundabout != NONE && road->junction == NONE && ends_in(map, road, END, roundabout))
      road->roundabout = roundabout;
  }
  // A connecting road between two roads of a ring belongs to it, also where it serves another lane than was followed.
  FOR_RANGE(i, SINCE(map->roads, 0)) {
    Road *road = &map->roads.items[i];
    if (road->junction == NONE || road->links[START].kind != LINK_ROAD || road->links[END].kind != LINK_ROAD) continue;
    uint32_t roundabout = map->roads.items[road->links[START].target].roundabout;
    if (roundabout != NONE && roundabout == map->roads.items[road->links[END].target].roundabout)
      road->roundabout = roundabout;
  }
}
