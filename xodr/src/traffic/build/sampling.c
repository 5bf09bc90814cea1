// Decides who may use each lane, and samples it.
#include "query/speeds.h"
#include "route/permissions.h"
#include "traffic/build/steps.h"
#include "traffic/idm.h"

// Outside junctions, a lane is used only where it is this many metres wide.
#define MIN_WIDTH 2.0
#define MIN_CYCLE_WIDTH 0.8
#define LONG_LANE 60.0 // A lane of more metres than this has a node every 2 m, and any other one every metre.
#define MAX_STRETCH 50.0 // Only wild polynomials make a lane this many times as long as its road.
#define MAX_LANE_LENGTH 1e7
#define STREET_LIMIT (60.5 / 3.6) // A road with a limit of up to this many m/s is a street.
#define CYCLING_LIMIT (100.5 / 3.6) // Cyclists share no lane with a higher limit than this.
// An edge is rough if it turns by more than about 35 degrees, steps aside or up by more metres than these beyond what
// its length explains, or spans a gap between two lanes.
#define SHARPEST_COSINE 0.82
#define MAX_STEP_ASIDE 0.15
#define MAX_STEP_UP 0.3
#define MAX_GAP 0.3

// A lane that runs both ways is used with s only, and not at all beside others: it is then a turning lane.
static bool is_driven(const Map *map, Way way) {
  if (!way_exists(map, way)) return false;
  if (way_lane(map, way)->direction) return true;
  FOR_RANGE(i, way_section(map, way)->lanes) {
    const Lane *other = &map->lanes.items[i];
    if (other->direction && use_carries_traffic(other->use) && use_carries_traffic(way_lane(map, way)->use))
      return false;
  }
  return way % 2 == 0;
}

// Cyclists share only the kerbside lane of a street, which is known by its type, its limit or its pavement.
static bool suits_cyclists(const Map *map, Way way) {
  const Road *road = way_road(map, way);
  const Section *section = way_section(map, way);
  if (road->junction != NONE || !use_carries_traffic(way_lane(map, way)->use)) return true;
  Way outer = way_beside(map, way, road->is_left_hand ? LEFT : RIGHT);
  if (outer != NONE && way_lane(map, outer)->use == USE_DRIVING) return false;
  double middle = (section->s + section->end) / 2;
  double limit = way_speed_limit(map, way, middle, XODR_VEHICLE_PASSENGER_CAR).max;
  const RoadType *type = road_type_at(map, road, middle);
  Slice name = type ? map_slice(map, type->type) : slice_of("");
  if (limit > CYCLING_LIMIT || slice_is(name, "motorway") || slice_is(name, "townExpressway")) return false;
  bool is_street = limit > 0 ? limit <= STREET_LIMIT : slice_contains(name, "town") || slice_is(name, "lowSpeed");
  FOR_RANGE(i, section->lanes) is_street = is_street || map->lanes.items[i].use == USE_WALKING;
  return is_street;
}

static Kinds kinds_on(const Map *map, Way way, Kinds wanted) {
  static const xodr_vehicle VEHICLES[KIND_COUNT] = {[XODR_ACTOR_CAR] = XODR_VEHICLE_PASSENGER_CAR,
                                                    [XODR_ACTOR_TRUCK] = XODR_VEHICLE_TRUCK,
                                                    [XODR_ACTOR_BUS] = XODR_VEHICLE_BUS,
                                                    [XODR_ACTOR_CYCLIST] = XODR_VEHICLE_BICYCLE};
  const Section *section = way_section(map, way);
  Kinds kinds = 0;
  for (xodr_actor_kind kind = 0; (int)kind < KIND_COUNT && is_driven(map, way); kind++) {
    if (admits(wanted, kind) && lane_is_open(map, way_lane(map, way), VEHICLES[kind], section->s, section->end) &&
        (kind != XODR_ACTOR_CYCLIST || suits_cyclists(map, way)))
      kinds |= 1 << kind;
  }
  return kinds;
}

static double limit_for(const Map *map, Way way, double s, xodr_vehicle vehicle) {
  double limit = way_speed_limit(map, way, s, vehicle).max;
  return limit > 0 ? lesser(limit, TOP_SPEED) : USUAL_LIMIT;
}

// Fills in the node's place and limits, and returns the lane's width there.
static double measure_node(const Map *map, Node *node, double s, bool has_posts) {
  CrossSection cross;
  cross_section_at(map, way_section(map, node->way), s, &cross);
  uint32_t slot = node->way / 2 - cross.section->lanes.first;
  double middle = lane_middle(&cross, slot), limit = limit_for(map, node->way, s, XODR_VEHICLE_PASSENGER_CAR);
  node->s = (float)s;
  node->position = lane_surface(map, &cross, slot, middle);
  set_node_heading(node, lane_heading(map, &cross, slot, middle) + (node->way % 2) * PI);
  node->limits[SMALL] = node->limits[LARGE] = (float)limit;
  if (has_posts)
    node->limits[LARGE] =
        (float)lesser(limit_for(map, node->way, s, XODR_VEHICLE_TRUCK), limit_for(map, node->way, s, XODR_VEHICLE_BUS));
  return lane_width(&cross, slot);
}

static bool is_rough_step(const Node *a, const Node *b) {
  Vec3 step = subtract(b->position, a->position);
  Vec2 mean = xodr_vec2_unit(xodr_vec2_add(node_direction(a), node_direction(b)));
  double along = step.x * mean.x + step.y * mean.y, aside = fabs(step.x * mean.y - step.y * mean.x);
  return !(xodr_vec2_dot(node_direction(a), node_direction(b)) >= SHARPEST_COSINE && along > -MAX_STEP_ASIDE &&
           aside <= MAX_STEP_ASIDE * (1 + along) && fabs(step.z) <= MAX_STEP_UP + along);
}

// Each node stands in the middle of its share of the lane, so no two coincide where lanes meet.
static void sample_way(NodeGraph *graph, Way way, Kinds kinds) {
  const Map *map = graph->map;
  double entry = way_entry(map, way), exit = way_exit(map, way), span = fabs(exit - entry);
  double length = greater(way_lane(map, way)->length, span), widest = 0;
  if (!(length <= MAX_STRETCH * (span + 1) && length <= MAX_LANE_LENGTH)) return;
  bool is_junction = way_road(map, way)->junction != NONE, has_posts = way_posts(map, way).count;
  uint32_t count = (uint32_t)greater(ceil(is_junction || length < LONG_LANE ? length : length / 2), 1);
  if (!RESERVE(graph->error, graph->nodes, count)) return;
  Range range = graph->by_way[way] = (Range){graph->nodes.count, count};
  Node *nodes = graph->nodes.items;
  graph->nodes.count += count;
  FOR_RANGE(i, range) {
    nodes[i] = (Node){.way = way, .edges = {NONE, NONE}, .link = NONE, .kinds = kinds};
    double width = measure_node(map, &nodes[i], mix(entry, exit, (i - range.first + 0.5) / count), has_posts);
    bool is_wide = is_junction || width >= (kinds == FOR_CYCLISTS ? MIN_CYCLE_WIDTH : MIN_WIDTH);
    nodes[i].is_removed = !is_wide || !is_finite_point(nodes[i].position) || isnan(nodes[i].heading);
    widest = greater(width, widest);
    if (i > range.first && !nodes[i].is_removed && !nodes[i - 1].is_removed)
      connect_nodes(graph, i - 1, i, is_rough_step(&nodes[i - 1], &nodes[i]));
  }
  if (is_junction || widest >= LARGE_WIDTH) return;
  FOR_RANGE(i, range) nodes[i].kinds &= ~FOR_LARGE;
}

// Returns the way's last node before `s`, or its first one after that. Where it has none, it returns the nearest.
static uint32_t node_next_to(const NodeGraph *graph, Way way, double s, Towards towards) {
  Range nodes = graph->by_way[way];
  double entry = way_entry(graph->map, way), span = way_exit(graph->map, way) - entry;
  double before = floor((span != 0 ? (s - entry) / span : 0) * nodes.count - 0.5);
  return nodes.first + (uint32_t)clamp(before + (towards == AHEAD), 0, nodes.count - 1);
}

static void join_ways(NodeGraph *graph, const Passage *passage) {
  const Map *map = graph->map;
  if (!graph->by_way[passage->from].count || !graph->by_way[passage->to].count) return;
  uint32_t from = node_next_to(graph, passage->from, passage->from_s, BACK);
  uint32_t to = node_next_to(graph, passage->to, passage->to_s, AHEAD);
  const Node *a = &graph->nodes.items[from], *b = &graph->nodes.items[to];
  if (a->is_removed || b->is_removed || !(a->kinds & b->kinds)) return;
  // A lane that turns into a bus lane, say, ends there, and the bus lane opens.
  if ((a->kinds ^ b->kinds) & FOR_CARS && !is_junction_node(graph, a) && !is_junction_node(graph, b)) return;
  double gap =
      plan_distance(way_point(map, passage->from, passage->from_s), way_point(map, passage->to, passage->to_s));
  connect_nodes(graph, from, to, !(gap <= MAX_GAP) || is_rough_step(a, b));
}

void sample_lanes(NodeGraph *graph, Kinds wanted) {
  const Map *map = graph->map;
  uint32_t way_count = 2 * map->lanes.count;
  graph->by_way = allocate_zeroed(graph->error, way_count, sizeof *graph->by_way);
  for (Way way = 0; way < way_count && !failed(graph->error); way++) {
    Kinds kinds = kinds_on(map, way, wanted);
    if (kinds) sample_way(graph, way, kinds);
  }
  for (Way way = 0; way < way_count && !failed(graph->error); way++) {
    FOR_DEPARTURES(passage, map, way) join_ways(graph, passage);
  }
}
