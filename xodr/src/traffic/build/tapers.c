// Bends the last stretch of a lane that ends into the lane beside it, and the first stretch of one that opens out of
// it.
//
// A lane drop is then a junction like any other. No vehicle has to change lanes, so none can be stranded by that.
#include "traffic/build/steps.h"

#define TAPER_SECONDS 3.0 // A taper takes this long at the speed limit, within these two lengths in metres.
#define SHORTEST_TAPER 10.0
#define LONGEST_TAPER 80.0
#define GOES_ON 25.0 // The lane beside it must reach this many metres further than the one that ends.
#define PLAIN_ROOM 16.0 // This many metres follow a taper before the next junction, so that vehicles can wait there.
#define MAX_SHIFT 8.0 // The middles of the two lanes are at most this many metres apart.
enum { MAX_CHAIN = 200, MAX_PASSES = 6 };

// The nodes of a lane, from its loose end inwards.
typedef struct {
  Towards outwards;
  uint32_t nodes[MAX_CHAIN], count;
  double distances[MAX_CHAIN];
} Chain;

static void follow_inwards(const NodeGraph *graph, uint32_t tip, Chain *chain) {
  double distance = 0;
  for (uint32_t node = tip; node != NONE && chain->count < MAX_CHAIN && !graph->nodes.items[node].is_taper;) {
    chain->distances[chain->count] = distance;
    chain->nodes[chain->count++] = node;
    uint32_t next = next_in_chain(graph, node, !chain->outwards);
    if (next != NONE) distance += node_distance(graph, node, next);
    node = next;
  }
}

// Whether the lanes lead on for this many metres by some branch. With `is_plain`, no junction or fork may come.
static bool leads_on(const NodeGraph *graph, uint32_t node, Towards towards, double metres, bool is_plain) {
  for (int i = 0; i < 2 * MAX_CHAIN && metres > 0; i++) {
    const Node *here = &graph->nodes.items[node];
    if (here->edges[towards] == NONE) return false;
    if (is_plain && (here->is_taper || is_junction_node(graph, here) || next_in_chain(graph, node, towards) == NONE))
      return false;
    uint32_t next = graph->edges.items[here->edges[towards]].nodes[towards];
    metres -= node_distance(graph, node, next);
    node = next;
  }
  return true;
}

// Returns the node that the traffic of this one could move over to, or NONE.
static uint32_t host_of(const NodeGraph *graph, uint32_t node, Side side) {
  const Node *own = &graph->nodes.items[node];
  uint32_t found = node_beside(graph, own, side);
  if (found == NONE) return NONE;
  const Node *host = &graph->nodes.items[found];
  bool is_open = own->kinds & host->kinds && !(own->kinds & ~host->kinds & FOR_CARS);
  return is_open && !host->is_taper && node_distance(graph, node, found) <= MAX_SHIFT ? found : NONE;
}

static void bend_node(const Map *map, Node *node, const Node *host, double progress, double slope) {
  Vec3 goal = way_point(map, host->way, node->s), shift = subtract(goal, node->position);
  double share = progress * progress * (3 - 2 * progress), rate = 6 * progress * (1 - progress) * slope;
  double heading = node->heading + share * wrap_angle(way_heading(map, host->way, node->s) - node->heading);
  node->position = moved(node->position, shift, share);
  set_node_heading(node, heading + atan(rate * (node->along_x * shift.y - node->along_y * shift.x)));
  for (Size size = SMALL; size <= LARGE; size++) node->limits[size] = fminf(node->limits[size], host->limits[size]);
  node->is_taper = true;
}

// Moves the nodes between two places of the chain over to that side. The outer one, and all beyond it, are removed.
static void bend_chain(NodeGraph *graph, const Chain *chain, uint32_t outer, uint32_t inner, Side side) {
  Node *nodes = graph->nodes.items;
  bool is_merge = chain->outwards == AHEAD;
  double length = chain->distances[inner] - chain->distances[outer];
  uint32_t host = host_of(graph, chain->nodes[outer], side), last = chain->nodes[outer + 1];
  for (uint32_t i = outer + 1; i < inner; i++) {
    Node *node = &nodes[chain->nodes[i]];
    bend_node(graph->map, node, &nodes[host_of(graph, chain->nodes[i], side)],
              (chain->distances[inner] - chain->distances[i]) / length, (is_merge ? 1 : -1) / length);
    node->must_merge = is_merge;
  }
  for (uint32_t i = 0; i <= outer; i++) remove_node(graph, chain->nodes[i]);
  // The two lanes' nodes are not level, so the host's may lie on the wrong side of the last one that is left.
  Vec3 step = subtract(nodes[host].position, nodes[last].position);
  uint32_t further = only_neighbour(graph, host, chain->outwards);
  if ((step.x * nodes[host].along_x + step.y * nodes[host].along_y) * (is_merge ? 1 : -1) < 0.3 && further != NONE)
    host = further;
  connect_nodes(graph, is_merge ? last : host, is_merge ? host : last, false);
}

// Returns the chain's place at which a taper from `outer` meets its own lane, or NONE if there is no room for one.
static uint32_t inner_end(const NodeGraph *graph, const Chain *chain, uint32_t outer, Side side, double wanted) {
  uint32_t inner = outer;
  while (inner + 1 < chain->count && chain->distances[inner] - chain->distances[outer] < wanted &&
         host_of(graph, chain->nodes[inner + 1], side) != NONE &&
         (chain->outwards == AHEAD || leads_on(graph, chain->nodes[inner + 1], AHEAD, PLAIN_ROOM, true)))
    inner++;
  return inner > outer + 1 && chain->distances[inner] - chain->distances[outer] >= SHORTEST_TAPER ? inner : NONE;
}

// With `needs_room` false, a lane that ends may do so just before a junction, and then does it quickly.
static bool try_taper(NodeGraph *graph, const Chain *chain, bool needs_room) {
  Node *tip = &graph->nodes.items[chain->nodes[0]];
  double wanted =
      needs_room ? clamp(TAPER_SECONDS * tip->limits[SMALL], SHORTEST_TAPER, LONGEST_TAPER) : SHORTEST_TAPER;
  for (uint32_t outer = 0; outer < chain->count; outer++) {
    for (Side side = RIGHT; side <= LEFT; side++) {
      uint32_t host = host_of(graph, chain->nodes[outer], side);
      if (host == NONE || !leads_on(graph, host, chain->outwards, chain->distances[outer] + GOES_ON, false)) continue;
      tip->opens_beside = chain->outwards == BACK;
      if (chain->outwards == AHEAD && needs_room && !leads_on(graph, host, AHEAD, PLAIN_ROOM, true)) continue;
      uint32_t inner = inner_end(graph, chain, outer, side, wanted);
      if (inner == NONE) continue;
      bend_chain(graph, chain, outer, inner, side);
      return true;
    }
  }
  return false;
}

// Where several lanes end together, each pass finds a host for one more of them.
void add_tapers(NodeGraph *graph) {
  bool has_changed = true;
  for (int pass = 0; pass < MAX_PASSES && has_changed; pass++) {
    has_changed = false;
    for (uint32_t i = 0; i < 2 * graph->nodes.count && !failed(graph->error); i++) {
      Towards outwards = i % 2;
      const Node *tip = &graph->nodes.items[i / 2];
      if (tip->is_removed || tip->edges[outwards] != NONE) continue;
      Chain chain = {outwards};
      follow_inwards(graph, i / 2, &chain);
      if (chain.count && (try_taper(graph, &chain, true) || (outwards == AHEAD && try_taper(graph, &chain, false))))
        has_changed = true;
    }
  }
}
