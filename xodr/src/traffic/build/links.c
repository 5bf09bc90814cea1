// Cuts the links from the nodes outside the zones, and finds where a vehicle may change from one link to another.
#include "route/permissions.h"
#include "traffic/build/lines.h"
#include "traffic/build/steps.h"

#define MAX_SHIFT 8.0 // No vehicle changes between lanes whose middles are more metres apart than this.
#define ABREAST_SPACING 20.0 // Between records this many metres apart, two lanes keep pace well enough.

static bool is_plain_node(const NodeGraph *graph, uint32_t node) {
  return node != NONE && !graph->nodes.items[node].is_removed && !graph->nodes.items[node].is_shared;
}

// Lists the nodes of the link that starts with this one, and tells each where it lies.
static void collect_link(NodeGraph *graph, uint32_t first, uint32_t link, Indices *nodes) {
  double at = 0;
  nodes->count = 0;
  for (uint32_t node = first, before = first; is_plain_node(graph, node); node = only_neighbour(graph, node, AHEAD)) {
    at += node_distance(graph, before, node);
    graph->nodes.items[node].link = link;
    graph->nodes.items[node].at = (float)at;
    PUSH(graph->error, *nodes, before = node);
  }
}

void cut_links(Builder *builder) {
  NodeGraph *graph = &builder->graph;
  Network *network = builder->network;
  Indices nodes = {0};
  for (uint32_t i = 0; i < graph->nodes.count && !failed(graph->error); i++) {
    if (!is_plain_node(graph, i) || is_plain_node(graph, only_neighbour(graph, i, BACK))) continue;
    collect_link(graph, i, network->links.count, &nodes);
    if (nodes.count < 2 || failed(graph->error)) break;
    const Node *first = &graph->nodes.items[i];
    add_line_through(network, graph, &nodes, NULL);
    PUSH(graph->error, builder->link_ends, nodes.items[nodes.count - 1]);
    // find_paths takes the entrance back if a path leads here.
    PUSH(graph->error, network->links,
         (Link){.is_entrance = !first->opens_beside, .is_left_hand = way_road(graph->map, first->way)->is_left_hand});
  }
  free(nodes.items);
}

// Its link is NONE where a vehicle may not change to that side.
static Abreast abreast_of(const NodeGraph *graph, uint32_t index, Side side) {
  const Node *node = &graph->nodes.items[index];
  uint32_t found = node_beside(graph, node, side);
  const Node *other = found == NONE ? NULL : &graph->nodes.items[found];
  if (!other || other->link == NONE || other->link == node->link || node_distance(graph, index, found) > MAX_SHIFT ||
      !mark_allows_change(graph->map, node->way, side, node->s))
    return (Abreast){.link = NONE};
  Vec3 away = subtract(node->position, other->position);
  double other_at = other->at + away.x * other->along_x + away.y * other->along_y;
  return (Abreast){node->at, (float)other_at, node->at, other->link};
}

// Ends the stretch whose records start at `first` with its last place.
static void end_stretch(Network *network, uint32_t first, Abreast last) {
  if (first == network->abreast.count) return;
  if (network->abreast.items[network->abreast.count - 1].at < last.at) PUSH(network->error, network->abreast, last);
  FOR_RANGE(i, SINCE(network->abreast, first)) network->abreast.items[i].until = (float)last.at;
}

static void list_abreast(Builder *builder, uint32_t first_node, Side side) {
  const NodeGraph *graph = &builder->graph;
  Network *network = builder->network;
  uint32_t start = network->abreast.count, stretch = start;
  Abreast last = {.link = NONE};
  for (uint32_t node = first_node; is_plain_node(graph, node) && !failed(graph->error);
       node = only_neighbour(graph, node, AHEAD)) {
    Abreast here = abreast_of(graph, node, side);
    if (here.link != last.link || here.other_at < last.other_at) {
      end_stretch(network, stretch, last);
      stretch = network->abreast.count;
    }
    if (here.link != NONE && (stretch == network->abreast.count ||
                              here.at - network->abreast.items[network->abreast.count - 1].at >= ABREAST_SPACING))
      PUSH(network->error, network->abreast, here);
    last = here;
  }
  end_stretch(network, stretch, last);
  network->links.items[graph->nodes.items[first_node].link].abreast[side] = SINCE(network->abreast, start);
}

void find_abreast(Builder *builder) {
  const NodeGraph *graph = &builder->graph;
  FOR_RANGE(i, SINCE(graph->nodes, 0)) {
    if (!is_plain_node(graph, i) || is_plain_node(graph, only_neighbour(graph, i, BACK))) continue;
    for (Side side = RIGHT; side <= LEFT; side++) list_abreast(builder, i, side);
  }
}
