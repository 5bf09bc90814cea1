// Finds the shortest ways through each zone, from the end of every link to the links that it can reach.
#include "traffic/build/lines.h"
#include "traffic/build/steps.h"

#define SIGN_REACH 30.0 // A sign to give way counts for a zone within this many metres.
#define U_TURN (150 * PI / 180)
#define U_TURN_WEIGHT 0.15F // Drivers seldom turn back,
#define DEAD_END_WEIGHT 0.0001F // and take a lane that ends within the zone only for want of another.
#define LONG_PATH 70.0 // A path of this many metres is half as popular as a short one, since it holds up more traffic.
// In a vast zone, a search ends with this many exits, or with fewer once it has seen this many nodes.
enum { MAX_EXITS = 16, MAX_VISITS = 4000 };

typedef struct {
  Builder *builder;
  uint32_t link;
  uint32_t *came_from; // For each node that the search has seen this is the one before it, and otherwise NONE.
  Indices seen, route;
  uint32_t exits[KIND_COUNT * MAX_EXITS]; // Each of the link's paths has its last node here.
} Search;

static void add_marks(Network *network, const Node *from, const Node *to, double at) {
  const StopLines *lines = &network->stop_lines;
  RTreeSearch search;
  rtree_search(&search, &lines->tree, (Vec2){to->position.x, to->position.y}, CROSSING_REACH);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &lines->lines.items[i];
    double share = edge_crossing(line, from, to);
    if (isnan(share) || line->kind == XODR_SIGNAL_GIVE_WAY) continue;
    PUSH(
        network->error, network->marks,
        (Mark){at + share * plan_distance(from->position, to->position), line->signal, NONE, kinds_among(line->users)});
  }
}

static bool ends_with_sign(const NodeGraph *graph, uint32_t last) {
  const Node *nodes = graph->nodes.items;
  for (uint32_t node = last; node != NONE && !nodes[node].is_shared && nodes[last].at - nodes[node].at <= SIGN_REACH;
       node = only_neighbour(graph, node, BACK)) {
    if (nodes[node].gives_way) return true;
  }
  return false;
}

// Notes the lanes, signs and stop lines along the route.
static PathFacts read_route(Builder *builder, const Indices *route) {
  NodeGraph *graph = &builder->graph;
  const Node *nodes = graph->nodes.items;
  PathFacts facts = {.lanes = {builder->lanes.count, 0},
                     .heading = nodes[route->items[0]].heading,
                     .gives_way = ends_with_sign(graph, route->items[0])};
  double at = 0;
  for (uint32_t i = 1; i < route->count; i++) {
    const Node *from = &nodes[route->items[i - 1]], *to = &nodes[route->items[i]];
    if (i == 1 || to->way != from->way) PUSH(graph->error, builder->lanes, (PathLane){way_key(to->way), (float)at});
    if (to->has_line) add_marks(builder->network, from, to, at);
    at += plan_distance(from->position, to->position);
    if (builder->lanes.count) builder->lanes.items[builder->lanes.count - 1].to = (float)at;
    facts.turn += wrap_angle(to->heading - from->heading);
    facts.gives_way = facts.gives_way || to->gives_way;
    facts.must_merge = facts.must_merge || to->must_merge;
  }
  facts.lanes = SINCE(builder->lanes, facts.lanes.first);
  return facts;
}

// Lists the nodes from the link's end to this one.
static void trace_route(Search *search, uint32_t last) {
  Indices *route = &search->route;
  route->count = 0;
  for (uint32_t node = last; node != NONE; node = search->came_from[node])
    PUSH(search->builder->graph.error, *route, node);
  for (uint32_t i = 0; i < route->count / 2; i++) {
    uint32_t other = route->items[route->count - 1 - i];
    route->items[route->count - 1 - i] = route->items[i];
    route->items[i] = other;
  }
}

static void add_path(Search *search, uint32_t last) {
  Builder *builder = search->builder;
  Network *network = builder->network;
  Path path = {search->link, builder->graph.nodes.items[last].link, .slowest = {INFINITY, INFINITY}};
  trace_route(search, last);
  if (search->route.count < 2 || failed(network->error)) return;
  add_line_through(network, &builder->graph, &search->route, (const uint32_t[]){path.from, path.to});
  uint32_t first_mark = network->marks.count;
  PathFacts facts = read_route(builder, &search->route);
  path.marks = SINCE(network->marks, first_mark);
  SORT_RECORDS(network->error, network->marks, path.marks);
  if (!RESERVE(network->error, builder->facts, 1) || !RESERVE(network->error, network->paths, 1) ||
      failed(network->error))
    return;
  Line *line = &network->lines.items[network->lines.count - 1];
  line->kinds &= network->lines.items[path.from].kinds;
  if (path.to != NONE) {
    line->kinds &= network->lines.items[path.to].kinds;
    network->links.items[path.to].is_entrance = false;
  }
  FOR_RANGE(i, line->samples) {
    for (Size size = SMALL; size <= LARGE; size++)
      path.slowest[size] = fminf(path.slowest[size], network->samples.items[i].speeds[size]);
  }
  path.weight = path.to == NONE ? DEAD_END_WEIGHT : fabs(facts.turn) > U_TURN ? U_TURN_WEIGHT : 1;
  path.weight /= (float)(1 + line->length * line->length / (LONG_PATH * LONG_PATH));
  Link *link = &network->links.items[search->link];
  link->must_merge = facts.must_merge && (!link->paths.count || link->must_merge);
  search->exits[link->paths.count++] = last;
  builder->facts.items[builder->facts.count++] = facts;
  network->paths.items[network->paths.count++] = path;
}

static bool has_path_to(const Search *search, uint32_t last, xodr_actor_kind kind) {
  const Network *network = search->builder->network;
  Range paths = network->links.items[search->link].paths;
  FOR_RANGE(i, paths) {
    if (search->exits[i - paths.first] == last && admits(path_line(network, i)->kinds, kind)) return true;
  }
  return false;
}

// Nodes are about evenly spaced, so a search by breadth finds the shortest ways.
static void search_zone(Search *search, xodr_actor_kind kind) {
  const NodeGraph *graph = &search->builder->graph;
  const Network *network = search->builder->network;
  uint32_t start = search->builder->link_ends.items[search->link], found = 0;
  search->seen.count = 0;
  PUSH(graph->error, search->seen, start);
  for (uint32_t i = 0; i < search->seen.count && found < MAX_EXITS && (!found || i < MAX_VISITS); i++) {
    uint32_t index = search->seen.items[i];
    const Node *node = &graph->nodes.items[index];
    if (failed(graph->error)) break;
    if (i && (!node->is_shared || node->edges[AHEAD] == NONE)) {
      if (!node->is_shared && !admits(network->lines.items[node->link].kinds, kind)) continue;
      found++;
      if (!has_path_to(search, index, kind)) add_path(search, index);
      continue;
    }
    FOR_EDGES(edge, graph, index, AHEAD) {
      uint32_t next = graph->edges.items[edge].nodes[AHEAD];
      if (search->came_from[next] != NONE || !admits(graph->nodes.items[next].kinds, kind)) continue;
      search->came_from[next] = index;
      PUSH(graph->error, search->seen, next);
    }
  }
  FOR_RANGE(i, SINCE(search->seen, 0)) search->came_from[search->seen.items[i]] = NONE;
}

void find_paths(Builder *builder) {
  Network *network = builder->network;
  uint32_t node_count = builder->graph.nodes.count;
  Search search = {builder, .came_from = allocate_zeroed(network->error, node_count, sizeof *search.came_from)};
  if (!search.came_from) return;
  for (uint32_t i = 0; i < node_count; i++) search.came_from[i] = NONE;
  for (; search.link < network->links.count && !failed(network->error); search.link++) {
    network->links.items[search.link].paths.first = network->paths.count;
    for (xodr_actor_kind kind = 0; (int)kind < KIND_COUNT; kind++) {
      if (admits(network->lines.items[search.link].kinds, kind)) search_zone(&search, kind);
    }
  }
  free(search.came_from);
  free(search.seen.items);
  free(search.route.items);
}
