// A* over positions on ways. The nodes are the start, the ends of passages and of lane changes, and the goal.
// A change starts as early as it may, and never undoes the one before it without a passage between. That keeps the
// graph finite and the same for every order of search.
#include "route/router.h"

#include "catalog/catalog.h"
#include "query/speeds.h"

#define USUAL_SPEED (50 / 3.6)
#define OPEN_ROAD_SPEED (130 / 3.6)
#define CRAWL 1.0 // m/s, for a limit of zero
#define AHEAD (-1e-9) // the least distance that counts as not behind
// Parking lanes and shoulders may be used within this many metres of a start or a goal on one. A metre on them costs as
// much as this many elsewhere, so that a route pulls out early and in late.
#define STANDING_REACH 60.0
#define STANDING_RATE 3.0
#define GOAL NONE // the goal's node has no way
enum { MAX_CHANGE_LEGS = 24, MAX_NODES = 1 << 23 };

// A gentle change is preferred. The penalties are in metres.
static const struct { double length, penalty; } CHANGES[] = {{30, 8}, {10, 16}};

void router_free(Router *router) {
  free(router->notes);
  free(router->stretches.items);
  free(router->nodes.items);
  free(router->heap.items);
  free(router->legs.items);
}

// ---- What lanes cost.

static double usable_speed(double limit) {
  return isinf(limit) ? OPEN_ROAD_SPEED : greater(or_else(limit, USUAL_SPEED), CRAWL);
}

double cruising_speed(const Router *router, Way way, double s) {
  return usable_speed(way_speed_limit(router->map, way, s, router->request.vehicle).max);
}

static double find_least_pace(const Map *map) {
  double fastest = USUAL_SPEED;
  FOR_RANGE(i, SINCE(map->speeds, 0)) fastest = greater(usable_speed(map->speeds.items[i].max), fastest);
  FOR_RANGE(i, SINCE(map->road_types, 0)) fastest = greater(usable_speed(map->road_types.items[i].max_speed), fastest);
  FOR_RANGE(i, SINCE(map->signals, 0))
    fastest = greater(usable_speed(map->signals.items[i].speeds[SPEED_MAXIMUM]), fastest);
  FOR_RANGE(i, SINCE(map->regulations, 0))
    fastest = greater(usable_speed(regulated_speed(map, map->regulations.items[i].type)), fastest);
  return 1 / fastest;
}

// The cost of one metre.
static double way_rate(Router *router, Way way) {
  WayNotes *notes = &router->notes[way];
  if (!router->request.is_by_time) return 1;
  if (notes->pace > 0 && notes->pace_vehicle == router->request.vehicle) return notes->pace;
  notes->pace_vehicle = (uint8_t)router->request.vehicle;
  const Section *section = way_section(router->map, way);
  uint32_t samples = (uint32_t)clamp((section->end - section->s) / 25, 1, 32);
  double sum = 0;
  for (uint32_t i = 0; i < samples; i++)
    sum += 1 / cruising_speed(router, way, mix(section->s, section->end, (i + 0.5) / samples));
  return notes->pace = (float)(sum / samples);
}

static double travel_cost(Router *router, Way way, double from, double to) {
  const Lane *lane = way_lane(router->map, way);
  bool is_standing = is_for_standing(lane) && !lane_is_open(router->map, lane, router->request.vehicle, from, to);
  return fabs(to - from) * way_stretch(router->map, way) * way_rate(router, way) * (is_standing ? STANDING_RATE : 1);
}

// On the chord between the lane's ends. Any position serves the heuristic, as long as no edge costs less than the
// straight line between its nodes; `reach` sees to that, even where linked lanes lie apart.
static Vec2 node_position(const Map *map, Way way, double s) {
  const Section *section = way_section(map, way);
  const Vec2 *ends = way_lane(map, way)->ends;
  double share = section->end > section->s ? (s - section->s) / (section->end - section->s) : 0;
  return (Vec2){mix(ends[START].x, ends[END].x, share), mix(ends[START].y, ends[END].y, share)};
}

static double least_cost(const Router *router, Vec2 a, Vec2 b) {
  return norm2(a.x - b.x, a.y - b.y) * (router->request.is_by_time ? router->least_pace : 1);
}

// Whether the vehicle may drive on the way between the two s.
static bool is_open(const Router *router, Way way, double s, double other_s) {
  const Lane *lane = way_lane(router->map, way);
  if (lane_is_open(router->map, lane, router->request.vehicle, s, other_s) && way_exists(router->map, way)) return true;
  if (!is_for_standing(lane)) return false;
  if (way_key(way) == router->request.from.key || way_key(way) == router->request.to.key) return true;
  Vec2 place = node_position(router->map, way, other_s);
  for (const Vec2 *stand = router->stands; stand < router->stands + 2; stand++) {
    if (norm2(place.x - stand->x, place.y - stand->y) < STANDING_REACH) return true;
  }
  return false;
}

// Offers a node, whose `cost` so far holds only that of the edge from its parent.
static void reach(Router *router, Node node) {
  node.position = node.way == GOAL ? router->goal : node_position(router->map, node.way, node.s);
  if (node.parent != NONE) {
    const Node *parent = &router->nodes.items[node.parent];
    node.cost = parent->cost + greater(node.cost, least_cost(router, parent->position, node.position));
  }
  WayNotes *notes = &router->notes[node.way == GOAL ? 2 * router->map->lanes.count : node.way];
  if (notes->search != router->search) notes->first_node = NONE;
  notes->search = router->search;
  uint32_t index = notes->first_node;
  for (; index != NONE; index = router->nodes.items[index].sibling) {
    const Node *known = &router->nodes.items[index];
    if (known->s == node.s && (known->change_length > 0) == (node.change_length > 0) && known->side == node.side) break;
  }
  if (index == NONE) {
    if (router->nodes.count == MAX_NODES) fail_out_of_memory(&router->error);
    if (failed(&router->error) || !RESERVE(&router->error, router->nodes, 1)) return;
    node.sibling = notes->first_node;
    index = notes->first_node = router->nodes.count++;
  } else {
    if (router->nodes.items[index].cost <= node.cost || router->nodes.items[index].is_settled) return;
    node.sibling = router->nodes.items[index].sibling;
  }
  router->nodes.items[index] = node;
  heap_push(&router->error, &router->heap,
            (Pending){node.cost + (router->request.is_exhaustive ? 0 : least_cost(router, node.position, router->goal)),
                      index});
}

// ---- Lane changes.

static Range change_stretches(Router *router, Way way, Side side) {
  WayNotes *notes = &router->notes[way];
  for (int each = RIGHT; each <= LEFT && !notes->knows_changes; each++) {
    uint32_t first = router->stretches.count;
    find_stretches_with_standing(router->map, &router->error, way, each, &router->stretches);
    notes->changes[each] = SINCE(router->stretches, first);
  }
  notes->knows_changes = !failed(&router->error);
  return notes->changes[side];
}

// How far from `s` a change may go on within this way; negative if it may not be under way at `s`.
static double room_from(Router *router, Way way, Side side, double s) {
  Range stretches = change_stretches(router, way, side);
  FOR_RANGE(i, stretches) {
    Stretch stretch = router->stretches.items[i];
    if (stretch.from <= s && s <= stretch.to) return way % 2 ? s - stretch.from : stretch.to - s;
  }
  return way_entry(router->map, way) == way_exit(router->map, way) && way_beside(router->map, way, side) != NONE ? 0
                                                                                                                 : -1;
}

// The way on in which both lanes are still side by side, or NONE. A change does not reach into or out of a junction.
static Way next_of_pair(const Map *map, Way way, Side side) {
  FOR_DEPARTURES(own, map, way) {
    if (own->from_s != way_exit(map, way) || own->to_s != way_entry(map, own->to) ||
        way_road(map, own->to)->junction != way_road(map, way)->junction)
      continue;
    FOR_DEPARTURES(other, map, way_beside(map, way, side)) {
      if (other->to == way_beside(map, own->to, side)) return own->to;
    }
  }
  return NONE;
}

// Lays out a change that starts at `s`, across sections if need be. Gives its number of legs, or 0 if there is no room.
static uint32_t plan_change(Router *router, Way way, Side side, double s, double length, Leg *legs) {
  const Map *map = router->map;
  double done = 0;
  for (uint32_t count = 0; count < MAX_CHANGE_LEGS; count++) {
    double room = room_from(router, way, side, s), step = lesser(room, length - done), end = s + way_sign(way) * step;
    if (room < 0 || !is_open(router, way_beside(map, way, side), s, end)) return 0;
    if (count && !is_open(router, way, s, end)) return 0;
    bool is_last = room >= length - done;
    legs[count] = (Leg){way, side, s, end, {done / length, is_last ? 1 : (done + step) / length}};
    if (is_last) return count + 1;
    done += step;
    if (fabs(end - way_exit(map, way)) > S_TOLERANCE) return 0;
    way = next_of_pair(map, way, side);
    if (way == NONE) return 0;
    s = way_entry(map, way);
  }
  return 0;
}

// The start may lie where the vehicle is not admitted. It can still drive out.
static bool may_drive(const Router *router, const Node *node, double to) {
  const Lane *lane = way_lane(router->map, node->way);
  return is_open(router, node->way, node->s, to) ||
         (node->parent == NONE && (use_carries_traffic(lane->use) || lane->has_road_works) &&
          !is_open(router, node->way, node->s, node->s));
}

static void try_change(Router *router, uint32_t index, const Node *node, Side side, double start) {
  for (size_t kind = 0; kind < LENGTH_OF(CHANGES); kind++) {
    Leg legs[MAX_CHANGE_LEGS];
    uint32_t count = plan_change(router, node->way, side, start, CHANGES[kind].length, legs);
    if (!count || !may_drive(router, node, legs[0].to)) continue;
    double cost = travel_cost(router, node->way, node->s, start) + CHANGES[kind].penalty * way_rate(router, node->way);
    for (uint32_t i = 0; i < count; i++) cost += travel_cost(router, legs[i].way, legs[i].from, legs[i].to);
    Way target = way_beside(router->map, legs[count - 1].way, side);
    reach(router, (Node){target, legs[count - 1].to, cost, .parent = index, .departure = start,
                         .change_length = (float)CHANGES[kind].length, .side = (uint8_t)side});
  }
}

static bool is_ahead(const Node *node, double s) { return (s - node->s) * way_sign(node->way) >= AHEAD; }

// A change is tried where it first may start: in each stretch, and where an access rule of the other lane starts.
static void expand_changes(Router *router, uint32_t index, const Node *node, Side side) {
  const Map *map = router->map;
  Range stretches = change_stretches(router, node->way, side);
  if (!stretches.count) return;
  FOR_RANGE(i, stretches) {
    Stretch stretch = router->stretches.items[i];
    double entry = node->way % 2 ? stretch.to : stretch.from, exit = node->way % 2 ? stretch.from : stretch.to;
    if (is_ahead(node, exit)) try_change(router, index, node, side, is_ahead(node, entry) ? entry : node->s);
  }
  FOR_RANGE(i, way_lane(map, way_beside(map, node->way, side))->accesses) {
    if (is_ahead(node, map->accesses.items[i].s)) try_change(router, index, node, side, map->accesses.items[i].s);
  }
  // A vehicle pulls in just before its goal, and there may be several lanes for standing to cross.
  const xodr_lane_place *goal = &router->request.to;
  Way beside = way_beside(map, node->way, side);
  if (isnan(router->stands[1].x) || !is_for_standing(way_lane(map, beside)) ||
      way_road(map, beside) != way_road(map, way_of(goal->key, false)))
    return;
  double changes = way_section(map, beside) == way_section(map, way_of(goal->key, false))
                       ? fabs((double)way_key(beside) - goal->key) + 1
                       : 1;
  for (size_t kind = 0; kind < LENGTH_OF(CHANGES); kind++) {
    double start = goal->s - way_sign(beside) * (changes * CHANGES[kind].length + S_TOLERANCE);
    if (is_ahead(node, start)) try_change(router, index, node, side, start);
  }
}

// ---- The search.

static void expand(Router *router, uint32_t index) {
  const Map *map = router->map;
  const Node node = router->nodes.items[index];
  const xodr_lane_place *goal = &router->request.to;
  if (way_key(node.way) == goal->key && is_ahead(&node, goal->s) && is_open(router, node.way, node.s, goal->s)) {
    reach(router,
          (Node){GOAL, 0, travel_cost(router, node.way, node.s, goal->s), .parent = index, .departure = goal->s});
  }
  FOR_DEPARTURES(passage, map, node.way) {
    if (!is_ahead(&node, passage->from_s) || !may_drive(router, &node, passage->from_s)) continue;
    reach(router, (Node){passage->to, passage->to_s, travel_cost(router, node.way, node.s, passage->from_s),
                         .parent = index, .departure = passage->from_s});
  }
  for (int side = RIGHT; side <= LEFT && router->request.allows_changes; side++) {
    if (!(node.change_length > 0) || node.side == side) expand_changes(router, index, &node, side);
  }
}

static void collect_legs(Router *router, uint32_t goal) {
  Legs *legs = &router->legs;
  for (const Node *node = &router->nodes.items[goal]; node->parent != NONE; node = &router->nodes.items[node->parent]) {
    const Node *parent = &router->nodes.items[node->parent];
    Leg change[MAX_CHANGE_LEGS];
    uint32_t count = node->change_length > 0
                         ? plan_change(router, parent->way, node->side, node->departure, node->change_length, change)
                         : 0;
    while (count-- > 0) PUSH(&router->error, *legs, change[count]);
    PUSH(&router->error, *legs, (Leg){.way = parent->way, .from = parent->s, .to = node->departure});
  }
  for (uint32_t i = 0; i < legs->count / 2; i++) {
    Leg swapped = legs->items[i];
    legs->items[i] = legs->items[legs->count - 1 - i];
    legs->items[legs->count - 1 - i] = swapped;
  }
}

static void clamp_end(const Map *map, xodr_lane_place *end) {
  const Section *section = lane_section(map, map_lane(map, end->key));
  end->s = clamp(end->s, section->s, section->end);
}

static Vec2 stand_of(const Map *map, xodr_lane_place end) {
  return is_for_standing(map_lane(map, end.key)) ? node_position(map, way_of(end.key, false), end.s) : (Vec2){NAN, NAN};
}

bool router_find(Router *router, const RouteRequest *request) {
  const Map *map = router->map;
  router->error = (xodr_error){0};
  if (!router->notes) {
    router->notes = calloc(2 * (size_t)map->lanes.count + 1, sizeof *router->notes);
    router->least_pace = find_least_pace(map);
  }
  if (!router->notes) {
    fail_out_of_memory(&router->error);
    return false;
  }
  router->request = *request;
  clamp_end(map, &router->request.from);
  clamp_end(map, &router->request.to);
  router->search++;
  router->nodes.count = router->heap.count = router->legs.count = 0;
  router->goal = node_position(map, way_of(request->to.key, false), router->request.to.s);
  router->stands[0] = stand_of(map, router->request.from);
  router->stands[1] = stand_of(map, router->request.to);
  for (Way way = way_of(request->from.key, false); way_key(way) == request->from.key; way++) {
    if (may_face(map, way)) reach(router, (Node){way, router->request.from.s, .parent = NONE});
  }
  while (router->heap.count && !failed(&router->error)) {
    uint32_t index = heap_pop(&router->heap);
    Node *node = &router->nodes.items[index];
    if (node->is_settled) continue;
    node->is_settled = true;
    if (node->way == GOAL) {
      router->cost = node->cost;
      collect_legs(router, index);
      return !failed(&router->error);
    }
    expand(router, index);
  }
  return false;
}
