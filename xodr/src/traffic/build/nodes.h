// The lanes as a graph of points, a metre or two apart. The network is cut from this, which is then thrown away.
#pragma once

#include "traffic/network.h"

typedef enum { BACK, AHEAD } Towards;

typedef struct {
  Vec3 position;
  float heading, along_x, along_y;
  float s;
  Way way;
  float limits[SIZE_COUNT]; // These are in m/s.
  float swing[2]; // A car's corners reach this many metres further to each Side here than on a straight.
  uint32_t edges[2]; // These are the first of its edges, by Towards.
  uint32_t link; // It lies on this link, or NONE,
  float at; // at this distance.
  Kinds kinds;
  bool is_removed;
  bool is_bridge; // It spans a gap or a kink in the lanes.
  bool is_taper; // It has been moved towards the lane beside it, because its own lane begins or ends.
  bool must_merge; // It is on the taper of a lane that ends.
  bool opens_beside; // Its lane begins here, beside one that comes from further back.
  bool is_shared; // It lies in a zone.
  bool has_line; // A light's or a stop sign's line lies just before it.
  bool gives_way; // A stop sign's or a give-way sign's line does.
} Node;

typedef struct {
  uint32_t nodes[2]; // It leads from the node at BACK to the one AHEAD.
  uint32_t next[2]; // This is the next edge in the same list of a node, by Towards.
  bool is_rough; // No vehicle can drive it as it is.
  bool is_removed;
} Edge;

typedef ARRAY(uint32_t) Indices;

typedef struct {
  const Map *map;
  xodr_error *error;
  ARRAY(Node) nodes;
  ARRAY(Edge) edges;
  Range *by_way; // Each way's nodes stand together, in the order of travel.
  uint32_t *zones; // These are disjoint sets of the nodes, and then of the map's junctions.
} NodeGraph;

// Loops over the edges by which a node's neighbours are reached.
#define FOR_EDGES(edge, graph, node, towards) \
  for (uint32_t edge = (graph)->nodes.items[node].edges[towards]; (edge) != NONE; \
       (edge) = (graph)->edges.items[edge].next[towards])

static inline Vec2 node_direction(const Node *node) { return (Vec2){node->along_x, node->along_y}; }
static inline bool is_junction_node(const NodeGraph *graph, const Node *node) {
  return way_road(graph->map, node->way)->junction != NONE;
}
static inline double node_distance(const NodeGraph *graph, uint32_t a, uint32_t b) {
  return plan_distance(graph->nodes.items[a].position, graph->nodes.items[b].position);
}

// Returns the node's one neighbour on that side, or NONE if it has none or several.
static inline uint32_t only_neighbour(const NodeGraph *graph, uint32_t node, Towards towards) {
  uint32_t edge = graph->nodes.items[node].edges[towards];
  if (edge == NONE || graph->edges.items[edge].next[towards] != NONE) return NONE;
  return graph->edges.items[edge].nodes[towards];
}

// Does the same, but returns NONE too if other lanes join there.
static inline uint32_t next_in_chain(const NodeGraph *graph, uint32_t node, Towards towards) {
  uint32_t next = only_neighbour(graph, node, towards);
  return next != NONE && only_neighbour(graph, next, !towards) == node ? next : NONE;
}

void set_node_heading(Node *node, double heading);
// Adds an edge, unless there is one already.
void connect_nodes(NodeGraph *graph, uint32_t from, uint32_t to, bool is_rough);
void remove_edge(NodeGraph *graph, uint32_t edge);
void remove_node(NodeGraph *graph, uint32_t node);
// Returns the nearest node of the lane beside this one's, or NONE if that lane has none there.
uint32_t node_beside(const NodeGraph *graph, const Node *node, Side side);
// Returns the kinds of vehicle that are among these road users.
Kinds kinds_among(uint32_t users);
void node_graph_free(NodeGraph *graph);
