// Finds the nodes at which vehicles could meet others than those that they follow, and groups those into zones.
#include "traffic/build/lines.h"
#include "traffic/build/sets.h"
#include "traffic/build/steps.h"

#define SIDE_MARGIN 0.04 // Vehicles keep this many metres to each side.
#define IN_LINE 7.0 // Nodes within this many metres along the lanes are of one queue, even where they overlap.
#define BANK_HEIGHT 2.0 // Two lanes of a road are clear of each other if their heights differ by this many metres.
// A line this many metres or fewer before a zone belongs to it.
#define LIGHT_SETBACK 30.0
#define SIGN_SETBACK 15.0
#define MIN_LINK_LENGTH (SMALL_LENGTH + ROOM_GAP - SPARE_ROOM + 0.5) // A link must hold a car,
#define MIN_EXIT_LENGTH 1.0 // unless vehicles leave the map at its end.
enum { SWING_HOPS = 2, MAX_HOPS = 12 };

static void share_together(NodeGraph *graph, uint32_t a, uint32_t b) {
  graph->nodes.items[a].is_shared = graph->nodes.items[b].is_shared = true;
  sets_join(graph->zones, a, b);
}

static void share_junctions_and_forks(NodeGraph *graph) {
  FOR_RANGE(i, SINCE(graph->nodes, 0)) {
    Node *node = &graph->nodes.items[i];
    if (node->is_removed) continue;
    node->is_shared = node->is_shared || node->is_taper || is_junction_node(graph, node);
    if (is_junction_node(graph, node))
      sets_join(graph->zones, i, graph->nodes.count + way_road(graph->map, node->way)->junction);
    for (Towards towards = BACK; towards <= AHEAD; towards++) {
      FOR_EDGES(edge, graph, i, towards) {
        const Edge *edges = graph->edges.items;
        if (edge != node->edges[towards])
          share_together(graph, edges[edge].nodes[towards], edges[node->edges[towards]].nodes[towards]);
      }
    }
  }
}

// ---- Overlaps

static void spread_swing(NodeGraph *graph, uint32_t node, Towards towards, Side side, float swing, int hops) {
  float *own = &graph->nodes.items[node].swing[side];
  *own = fmaxf(*own, swing);
  if (!hops) return;
  FOR_EDGES(edge, graph, node, towards)
    spread_swing(graph, graph->edges.items[edge].nodes[towards], towards, side, swing, hops - 1);
}

// On a bend, a car's corners swing outwards.
static void measure_swings(NodeGraph *graph) {
  FOR_RANGE(i, SINCE(graph->edges, 0)) {
    const Edge *edge = &graph->edges.items[i];
    if (edge->is_removed) continue;
    const Node *a = &graph->nodes.items[edge->nodes[BACK]], *b = &graph->nodes.items[edge->nodes[AHEAD]];
    double turn = wrap_angle(b->heading - a->heading), length = greater(plan_distance(a->position, b->position), 0.5);
    double outer_radius = length / greater(fabs(turn), 1e-9) + SMALL_WIDTH / 2;
    double swing = SMALL_LENGTH * SMALL_LENGTH / (8 * outer_radius);
    for (Towards towards = BACK; towards <= AHEAD && swing > SIDE_MARGIN / 2; towards++)
      spread_swing(graph, edge->nodes[towards], towards, turn > 0 ? RIGHT : LEFT, (float)swing, SWING_HOPS);
  }
}

// Returns the ground that vehicles cover around a node, up to halfway to its neighbours.
static Footprint node_ground(const NodeGraph *graph, uint32_t index) {
  const Node *node = &graph->nodes.items[index];
  Footprint ground = {node->position, node_direction(node), 0, CYCLE_WIDTH / 2 + SIDE_MARGIN};
  for (Towards towards = BACK; towards <= AHEAD; towards++) {
    FOR_EDGES(edge, graph, index, towards)
      ground.half_length =
          greater(ground.half_length, node_distance(graph, index, graph->edges.items[edge].nodes[towards]) / 2);
  }
  if (node->kinds == FOR_CYCLISTS) return ground;
  ground.centre =
      moved(ground.centre, (Vec3){-node->along_y, node->along_x, 0}, (node->swing[LEFT] - node->swing[RIGHT]) / 2);
  ground.half_width = (SMALL_WIDTH + node->swing[LEFT] + node->swing[RIGHT]) / 2 + SIDE_MARGIN;
  return ground;
}

static bool reaches_node(const NodeGraph *graph, uint32_t node, uint32_t goal, double metres, int hops) {
  if (node == goal) return true;
  if (metres <= 0 || !hops) return false;
  FOR_EDGES(edge, graph, node, AHEAD) {
    uint32_t next = graph->edges.items[edge].nodes[AHEAD];
    if (reaches_node(graph, next, goal, metres - node_distance(graph, node, next), hops - 1)) return true;
  }
  return false;
}

// On a steep bank, neighbouring lanes overlap in plan.
static bool is_banked_apart(const Map *map, const Node *a, const Node *b) {
  return fabs(a->position.z - b->position.z) > BANK_HEIGHT && way_road(map, a->way) == way_road(map, b->way);
}

static Box box_around(const Footprint *ground) {
  Vec3 reach = {footprint_reach(ground, (Vec2){1, 0}), footprint_reach(ground, (Vec2){0, 1}), 0};
  return (Box){subtract(ground->centre, reach), add(ground->centre, reach)};
}

static void share_overlaps(NodeGraph *graph, const RTree *tree, const Footprint *grounds) {
  const Node *nodes = graph->nodes.items;
  FOR_RANGE(i, SINCE(graph->nodes, 0)) {
    // Two nodes of junctions need no test, and any other pair has a node that is not passed over here.
    if (nodes[i].is_removed || is_junction_node(graph, &nodes[i])) continue;
    Box box = box_around(&grounds[i]);
    RTreeSearch search;
    rtree_search_box(&search, tree, &box);
    for (uint32_t j = rtree_next(&search); j != NONE; j = rtree_next(&search)) {
      bool is_next = nodes[j].way == nodes[i].way && j + 1 - i <= 2;
      if (is_next || is_banked_apart(graph->map, &nodes[i], &nodes[j]) || nodes[j].is_removed ||
          !footprints_overlap(&grounds[i], &grounds[j]) || reaches_node(graph, i, j, IN_LINE, MAX_HOPS) ||
          reaches_node(graph, j, i, IN_LINE, MAX_HOPS))
        continue;
      share_together(graph, i, j);
    }
  }
}

// ---- Stop lines

// Shares the nodes from this one up to the next zone, if that is near.
static void share_up_to_zone(NodeGraph *graph, uint32_t first, double metres) {
  uint32_t count = 0;
  for (uint32_t node = first; metres > 0; count++) {
    uint32_t next = only_neighbour(graph, node, AHEAD);
    if (next == NONE && graph->nodes.items[node].edges[AHEAD] == NONE) return;
    if (next == NONE || graph->nodes.items[next].is_shared) break;
    metres -= node_distance(graph, node, next);
    node = next;
  }
  for (uint32_t node = first; metres > 0 && count--;) {
    node = only_neighbour(graph, node, AHEAD);
    graph->nodes.items[node].is_shared = true;
  }
}

static void share_stop_line(Builder *builder, const RTree *tree, uint32_t index) {
  NodeGraph *graph = &builder->graph;
  const StopLine *line = &builder->network->stop_lines.lines.items[index];
  uint32_t *zone = &builder->line_zones[index];
  RTreeSearch search;
  *zone = NONE;
  rtree_search(&search, tree, (Vec2){line->position.x, line->position.y}, CROSSING_REACH);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    Node *node = &graph->nodes.items[i];
    FOR_EDGES(edge, graph, i, BACK) {
      if (isnan(edge_crossing(line, &graph->nodes.items[graph->edges.items[edge].nodes[BACK]], node))) continue;
      node->gives_way = node->gives_way || line->kind != XODR_SIGNAL_TRAFFIC_LIGHT;
      if (line->kind == XODR_SIGNAL_GIVE_WAY) continue;
      if (*zone == NONE) *zone = i;
      node->has_line = true;
      share_together(graph, *zone, i);
      share_up_to_zone(graph, i, line->kind == XODR_SIGNAL_STOP ? SIGN_SETBACK : LIGHT_SETBACK);
    }
  }
}

// ---- What is left between the zones

// Returns the next node, if both lie on one link.
static uint32_t next_plain(const NodeGraph *graph, uint32_t node, Towards towards) {
  uint32_t next = only_neighbour(graph, node, towards);
  return next != NONE && !graph->nodes.items[next].is_shared ? next : NONE;
}

// Marks the nodes of a chain in `is_seen`. A chain that is too short for a link joins the zones at its ends.
static void share_if_short(NodeGraph *graph, uint32_t first, bool *is_seen) {
  double length = 0;
  uint32_t last = first;
  is_seen[first] = true;
  for (uint32_t next = next_plain(graph, last, AHEAD); next != NONE; next = next_plain(graph, last, AHEAD)) {
    length += node_distance(graph, last, next);
    is_seen[last = next] = true;
  }
  if (length >= (graph->nodes.items[last].edges[AHEAD] == NONE ? MIN_EXIT_LENGTH : MIN_LINK_LENGTH)) return;
  for (uint32_t node = first; node != NONE; node = next_plain(graph, node, AHEAD))
    graph->nodes.items[node].is_shared = true;
}

static void share_short_chains_and_rings(NodeGraph *graph) {
  Node *nodes = graph->nodes.items;
  bool *is_seen = allocate_zeroed(graph->error, graph->nodes.count, sizeof *is_seen);
  if (!is_seen) return;
  FOR_RANGE(i, SINCE(graph->nodes, 0)) {
    if (!nodes[i].is_removed && !nodes[i].is_shared && next_plain(graph, i, BACK) == NONE)
      share_if_short(graph, i, is_seen);
  }
  // Only rings have not been seen. One shared node gives such a link its two ends.
  FOR_RANGE(i, SINCE(graph->nodes, 0)) {
    if (nodes[i].is_removed || nodes[i].is_shared || is_seen[i]) continue;
    nodes[i].is_shared = true;
    share_if_short(graph, only_neighbour(graph, i, AHEAD), is_seen);
  }
  free(is_seen);
}

void find_zones(Builder *builder) {
  NodeGraph *graph = &builder->graph;
  uint32_t set_count = graph->nodes.count + graph->map->junctions.count;
  const StopLines *lines = &builder->network->stop_lines;
  graph->zones = allocate_zeroed(graph->error, set_count, sizeof *graph->zones);
  builder->line_zones = allocate_zeroed(graph->error, lines->lines.count, sizeof *builder->line_zones);
  Footprint *grounds = allocate_zeroed(graph->error, graph->nodes.count, sizeof *grounds);
  RTree tree = {0};
  measure_swings(graph);
  for (uint32_t i = 0; i < graph->nodes.count && grounds && !failed(graph->error); i++) {
    // A removed node may have no finite place, so it stands at the map's corner.
    grounds[i] = graph->nodes.items[i].is_removed ? (Footprint){graph->map->bounds.min} : node_ground(graph, i);
    Box box = box_around(&grounds[i]);
    rtree_add(graph->error, &tree, &box, 0);
  }
  rtree_pack(graph->error, &tree);
  if (graph->zones && builder->line_zones && grounds && !failed(graph->error)) {
    for (uint32_t i = 0; i < set_count; i++) graph->zones[i] = i;
    share_junctions_and_forks(graph);
    share_overlaps(graph, &tree, grounds);
    FOR_RANGE(i, SINCE(lines->lines, 0)) share_stop_line(builder, &tree, i);
    share_short_chains_and_rings(graph);
    FOR_RANGE(i, SINCE(graph->edges, 0)) {
      const Edge *edge = &graph->edges.items[i];
      if (!edge->is_removed && graph->nodes.items[edge->nodes[BACK]].is_shared &&
          graph->nodes.items[edge->nodes[AHEAD]].is_shared)
        sets_join(graph->zones, edge->nodes[BACK], edge->nodes[AHEAD]);
    }
  }
  free(grounds);
  free(tree.nodes.items);
}
