#include "traffic/build/nodes.h"

void set_node_heading(Node *node, double heading) {
  Vec2 along = direction_of(heading);
  node->heading = (float)wrap_angle(heading);
  node->along_x = (float)along.x;
  node->along_y = (float)along.y;
}

void connect_nodes(NodeGraph *graph, uint32_t from, uint32_t to, bool is_rough) {
  FOR_EDGES(edge, graph, from, AHEAD) {
    if (graph->edges.items[edge].nodes[AHEAD] == to) return;
  }
  if (from == to || !RESERVE(graph->error, graph->edges, 1)) return;
  uint32_t *arriving = &graph->nodes.items[to].edges[BACK], *leaving = &graph->nodes.items[from].edges[AHEAD];
  graph->edges.items[graph->edges.count] = (Edge){{from, to}, {*arriving, *leaving}, is_rough};
  *arriving = *leaving = graph->edges.count++;
}

void remove_edge(NodeGraph *graph, uint32_t edge) {
  Edge *edges = graph->edges.items;
  edges[edge].is_removed = true;
  for (Towards towards = BACK; towards <= AHEAD; towards++) {
    uint32_t *place = &graph->nodes.items[edges[edge].nodes[!towards]].edges[towards];
    while (*place != edge) place = &edges[*place].next[towards];
    *place = edges[edge].next[towards];
  }
}

void remove_node(NodeGraph *graph, uint32_t node) {
  Node *removed = &graph->nodes.items[node];
  removed->is_removed = true;
  for (Towards towards = BACK; towards <= AHEAD; towards++) {
    while (removed->edges[towards] != NONE) remove_edge(graph, removed->edges[towards]);
  }
}

uint32_t node_beside(const NodeGraph *graph, const Node *node, Side side) {
  Way way = way_beside(graph->map, node->way, side);
  if (way == NONE || node->is_bridge || !graph->by_way[way].count) return NONE;
  Range nodes = graph->by_way[way];
  double entry = way_entry(graph->map, way), share = (node->s - entry) / (way_exit(graph->map, way) - entry);
  uint32_t found = nodes.first + (uint32_t)clamp(share * nodes.count, 0, nodes.count - 1);
  return graph->nodes.items[found].is_removed ? NONE : found;
}

Kinds kinds_among(uint32_t users) {
  return (Kinds)(!!(users & USER_SET(PASSENGER_CAR)) << XODR_ACTOR_CAR | !!(users & TRUCKS) << XODR_ACTOR_TRUCK |
                 !!(users & BUSES) << XODR_ACTOR_BUS | !!(users & CYCLES) << XODR_ACTOR_CYCLIST);
}

void node_graph_free(NodeGraph *graph) {
  free(graph->nodes.items);
  free(graph->edges.items);
  free(graph->by_way);
  free(graph->zones);
}
