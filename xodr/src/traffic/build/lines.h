// Makes the lines of links and paths from runs of nodes.
#pragma once

#include "traffic/build/nodes.h"

// Adds the line through these nodes, of which there are at least two. A path gives its two links, which get its
// aprons and tell how fast it may end; the second may be NONE. A link gives NULL.
void add_line_through(Network *network, const NodeGraph *graph, const Indices *nodes, const uint32_t links[2]);

// Returns the share of the edge at which it passes over a stop line, or NaN if that line does not bind its traffic.
double edge_crossing(const StopLine *line, const Node *from, const Node *to);
// No stop line binds an edge that ends more metres than this from its middle.
#define CROSSING_REACH 10.0
