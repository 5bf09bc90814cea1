// Finds the lanes for traffic that lead nowhere, and those that cannot be reached.
#include "route/permissions.h"

typedef enum { DEAD_END, UNREACHABLE } Fault;

typedef struct {
  uint32_t ways_in; // that have not been peeled away
  uint32_t network, size; // a union-find forest; the size counts at the root
  bool has_way_on, has_way_in, is_reached, may_change[2];
} Facts;

static bool is_traffic(const Map *map, Way way) {
  return way_exists(map, way) && use_carries_traffic(way_lane(map, way)->use);
}

static uint32_t network_of(Facts *facts, Way way) {
  while (facts[way].network != way) way = facts[way].network = facts[facts[way].network].network;
  return way;
}

static void unite(Facts *facts, Way a, Way b) {
  a = network_of(facts, a);
  b = network_of(facts, b);
  if (a == b) return;
  facts[b].network = a;
  facts[a].size += facts[b].size;
}

static void gather(const Map *map, xodr_error *error, Facts *facts, Way way, Stretches *stretches) {
  FOR_DEPARTURES(passage, map, way) {
    if (!is_traffic(map, passage->to)) continue;
    facts[way].has_way_on = facts[way].has_way_on || passage->from_s == way_exit(map, way);
    facts[passage->to].has_way_in = true;
    facts[passage->to].ways_in++;
    unite(facts, way, passage->to);
  }
  for (int side = RIGHT; side <= LEFT; side++) {
    stretches->count = 0;
    find_change_stretches(map, error, way, side, stretches);
    facts[way].may_change[side] = stretches->count && is_traffic(map, way_beside(map, way, side));
    if (facts[way].may_change[side]) unite(facts, way, way_beside(map, way, side));
  }
}

static void spread_sideways(const Map *map, Facts *facts, Way way) {
  for (int side = RIGHT; side <= LEFT; side++) {
    for (Way at = way; facts[at].may_change[side];) {
      at = way_beside(map, at, side);
      facts[way].has_way_on = facts[way].has_way_on || facts[at].has_way_on;
      facts[at].has_way_in = facts[at].has_way_in || facts[way].has_way_in;
    }
  }
}

// Removes ways that nothing leads to, again and again. What remains lies on a loop, or after one.
static void peel(const Map *map, Facts *facts, Way *stack, uint32_t count) {
  while (count) {
    Way way = stack[--count];
    FOR_DEPARTURES(passage, map, way) {
      if (is_traffic(map, passage->to) && --facts[passage->to].ways_in == 0) stack[count++] = passage->to;
    }
  }
}

static void visit(const Map *map, Facts *facts, Way way, Way *stack, uint32_t *count) {
  if (facts[way].is_reached || !is_traffic(map, way)) return;
  facts[way].is_reached = true;
  stack[(*count)++] = way;
}

// Gives false if there is no loop.
static bool reach_from_loops(const Map *map, Facts *facts, Way *stack) {
  uint32_t ways = 2 * map->lanes.count, count = 0, largest = NONE;
  for (Way way = 0; way < ways; way++) {
    if (is_traffic(map, way) && !facts[way].ways_in) stack[count++] = way;
  }
  peel(map, facts, stack, count);
  for (Way way = 0; way < ways; way++) {
    if (facts[way].ways_in && (largest == NONE || facts[network_of(facts, way)].size > facts[largest].size))
      largest = network_of(facts, way);
  }
  count = 0;
  for (Way way = 0; way < ways; way++) {
    // A ring road's two directions are separate networks of about one size.
    if (facts[way].ways_in && 2 * facts[network_of(facts, way)].size > facts[largest].size)
      visit(map, facts, way, stack, &count);
  }
  while (count) {
    Way way = stack[--count];
    FOR_DEPARTURES(passage, map, way) visit(map, facts, passage->to, stack, &count);
    for (int side = RIGHT; side <= LEFT; side++) {
      if (facts[way].may_change[side]) visit(map, facts, way_beside(map, way, side), stack, &count);
    }
  }
  return largest != NONE;
}

static void list_faulty(const Map *map, xodr_error *error, Facts *facts, Way *stack, Fault fault, xodr_keys *keys) {
  uint32_t ways = 2 * map->lanes.count;
  Stretches stretches = {0};
  for (Way way = 0; way < ways; way++) facts[way] = (Facts){.network = way, .size = 1};
  for (Way way = 0; way < ways; way++) {
    if (is_traffic(map, way)) gather(map, error, facts, way, &stretches);
  }
  free(stretches.items);
  for (Way way = 0; way < ways; way++) spread_sideways(map, facts, way);
  bool has_loops = reach_from_loops(map, facts, stack);
  FOR_RANGE(i, SINCE(map->lanes, 0)) {
    const Facts *own = &facts[2 * (size_t)i];
    bool is_reached = has_loops ? own[0].is_reached || own[1].is_reached : own[0].has_way_in || own[1].has_way_in;
    bool is_faulty = fault == DEAD_END ? !own[0].has_way_on && !own[1].has_way_on : !is_reached;
    if (is_faulty && use_carries_traffic(map->lanes.items[i].use)) PUSH(error, *keys, i + 1);
  }
}

static bool find_faulty(const Map *map, xodr_error *error, Fault fault, xodr_keys *keys) {
  keys->count = 0;
  Facts *facts = calloc(2 * (size_t)map->lanes.count + 1, sizeof *facts);
  Way *stack = calloc(2 * (size_t)map->lanes.count + 1, sizeof *stack);
  if (facts && stack) list_faulty(map, error, facts, stack, fault, keys);
  else fail_out_of_memory(error);
  free(facts);
  free(stack);
  return !failed(error);
}

bool xodr_dead_ends(const xodr_map *map, xodr_keys *out, xodr_error *error) {
  return find_faulty(map, CLEARED(error), DEAD_END, out);
}

bool xodr_unreachable_lanes(const xodr_map *map, xodr_keys *out, xodr_error *error) {
  return find_faulty(map, CLEARED(error), UNREACHABLE, out);
}
