// Smooths the places where a map's lanes jump, kink or fold back on themselves.
#include "traffic/build/steps.h"

#define MAX_SPAN 12.0 // No bridge is tried between lanes that lie more metres apart than this.
#define SHORTEST_REACH 2.0 // A bridge starts at least this many metres before the fault, and ends as far after it.
#define LONGEST_REACH 40.0
#define REACH_PER_STEP 2.5 // It reaches this many metres further for each metre that the lanes step aside or up.
#define MIN_RADIUS 2.0
#define MAX_GRADE 0.35
#define ON_ROAD 0.1 // Each of its points lies within this many metres of some lane,
#define SAME_LEVEL 1.5 // and within this many of that lane's height.
#define WIDEST_CRACK 1.0 // Where no such bridge exists, one may cross a crack of this many metres.
enum { MAX_BRIDGE_NODES = 100 };

// Returns the node that lies about `reach` metres from this one, or the last before the lane forks or ends.
static uint32_t walk_chain(const NodeGraph *graph, uint32_t node, Towards towards, double reach) {
  for (int i = 0; i < MAX_BRIDGE_NODES && reach > 0; i++) {
    uint32_t next = only_neighbour(graph, node, towards);
    if (next == NONE) break;
    reach -= node_distance(graph, node, next);
    node = next;
  }
  return node;
}

static bool is_on_road(const Map *map, Vec3 point, double tolerance) {
  xodr_query query = {point.x, point.y, point.z, NAN, tolerance};
  xodr_match match = {0};
  return xodr_locate(map, &query, &match, 1) && fabs(match.position.z - point.z) <= SAME_LEVEL;
}

// Writes the inner nodes of a cubic Hermite curve from one node to another. Returns their number, or 0 if no vehicle
// could drive that curve.
static uint32_t draw_bridge(const Map *map, const Node *from, const Node *to, double tolerance,
                            Node nodes[MAX_BRIDGE_NODES]) {
  Vec3 chord = subtract(to->position, from->position);
  double span = norm2(chord.x, chord.y);
  if (span < SHORTEST_REACH || span >= MAX_BRIDGE_NODES || fabs(chord.z) > MAX_GRADE * span) return 0;
  Vec3 start = {span * from->along_x, span * from->along_y, chord.z};
  Vec3 end = {span * to->along_x, span * to->along_y, chord.z};
  Vec3 square = subtract(scaled(chord, 3), add(scaled(start, 2), end));
  Vec3 cube = subtract(add(start, end), scaled(chord, 2));
  uint32_t steps = (uint32_t)ceil(span);
  const Node *before = from;
  for (uint32_t i = 1; i <= steps; i++) {
    double u = (double)i / steps;
    Node *node = &nodes[i - 1];
    Vec3 tangent = moved(moved(start, square, 2 * u), cube, 3 * u * u);
    *node = u < 0.5 ? *from : *to;
    node->position = moved(from->position, moved(start, moved(square, cube, u), u), u);
    set_node_heading(node, atan2(tangent.y, tangent.x));
    double turn = fabs(wrap_angle(node->heading - before->heading));
    if (turn * MIN_RADIUS > plan_distance(node->position, before->position) ||
        !is_on_road(map, node->position, tolerance) ||
        !is_on_road(map, between(node->position, before->position, 0.5), tolerance))
      return 0;
    before = node;
  }
  return steps - 1;
}

// Removes the nodes that lead only to this one, or come only from it, unless it is still joined on its other side.
static void remove_stub(NodeGraph *graph, uint32_t node, Towards towards) {
  while (node != NONE && graph->nodes.items[node].edges[!towards] == NONE) {
    uint32_t next = only_neighbour(graph, node, towards);
    remove_node(graph, node);
    node = next;
  }
}

static void add_bridge(NodeGraph *graph, const uint32_t ends[2], const Node *nodes, uint32_t count, Kinds kinds) {
  uint32_t before = ends[BACK];
  for (uint32_t i = 0; i < count && RESERVE(graph->error, graph->nodes, 1); i++) {
    Node node = nodes[i];
    node.edges[BACK] = node.edges[AHEAD] = NONE;
    node.kinds = kinds;
    node.is_bridge = true;
    graph->nodes.items[graph->nodes.count++] = node;
    connect_nodes(graph, before, graph->nodes.count - 1, false);
    before = graph->nodes.count - 1;
  }
  connect_nodes(graph, before, ends[AHEAD], false);
}

// Tries a bridge of a comfortable length first, then longer ones, and last the shorter ones.
static bool bridge_edge(NodeGraph *graph, Edge edge, double tolerance) {
  static const double SCALES[] = {1, 2, 4, 8, 0.5, 0.25, 0};
  const Node *a = &graph->nodes.items[edge.nodes[BACK]], *b = &graph->nodes.items[edge.nodes[AHEAD]];
  Vec3 step = subtract(b->position, a->position);
  if (!(norm(step) <= MAX_SPAN)) return false;
  double aside = fabs(step.x * a->along_y - step.y * a->along_x);
  double comfortable = SHORTEST_REACH + REACH_PER_STEP * greater(aside, fabs(step.z));
  for (size_t i = 0; i < LENGTH_OF(SCALES); i++) {
    uint32_t ends[2];
    for (Towards towards = BACK; towards <= AHEAD; towards++)
      ends[towards] = walk_chain(graph, edge.nodes[towards], towards, lesser(SCALES[i] * comfortable, LONGEST_REACH));
    const Node *from = &graph->nodes.items[ends[BACK]], *to = &graph->nodes.items[ends[AHEAD]];
    Node nodes[MAX_BRIDGE_NODES];
    uint32_t count = draw_bridge(graph->map, from, to, tolerance, nodes);
    if (!count) continue;
    add_bridge(graph, ends, nodes, count, a->kinds & b->kinds & from->kinds & to->kinds);
    return true;
  }
  return false;
}

void bridge_rough_edges(NodeGraph *graph) {
  for (uint32_t i = 0; i < graph->edges.count && !failed(graph->error); i++) {
    Edge edge = graph->edges.items[i];
    if (!edge.is_rough || edge.is_removed) continue;
    if (!bridge_edge(graph, edge, ON_ROAD) && !bridge_edge(graph, edge, WIDEST_CRACK / 2)) continue;
    remove_edge(graph, i);
    for (Towards towards = BACK; towards <= AHEAD; towards++) remove_stub(graph, edge.nodes[towards], towards);
  }
  // These go only now, since a later bridge may have had to pass over them.
  FOR_RANGE(i, SINCE(graph->edges, 0)) {
    if (graph->edges.items[i].is_rough && !graph->edges.items[i].is_removed) remove_edge(graph, i);
  }
}
