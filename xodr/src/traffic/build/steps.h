// The steps that make a network from a map, in their order. Each does nothing of use after a failure.
#pragma once

#include "traffic/build/nodes.h"

// What the later steps need to know of a path, beyond what the network keeps.
typedef struct {
  Range keys; // These are the lanes that it runs on, in their order.
  uint32_t zone;
  double heading, turn; // It comes in with this heading, and turns by this much to the left.
  bool gives_way, must_merge;
} PathFacts;

// How far vehicles reach from a sample, in metres, by Size and then by Side.
typedef struct {
  float reach[SIZE_COUNT][2];
} Corridor;

typedef struct {
  Network *network;
  NodeGraph graph;
  Indices link_ends; // Each link has its last node here.
  uint32_t *line_zones; // Each stop line has a node of its zone here, or NONE.
  ARRAY(PathFacts) facts;
  Indices keys;
  Corridor *corridors; // There is one for each sample.
} Builder;

// Gives every lane that the wanted kinds may use its nodes, and joins them as the map's lanes are joined.
void sample_lanes(NodeGraph *graph, Kinds wanted);
// Replaces each rough edge by a smooth curve that stays on the road. Where there is none, the lane ends.
void bridge_rough_edges(NodeGraph *graph);
// Leads each lane that ends into the one beside it, and each that opens out of the one beside it.
void add_tapers(NodeGraph *graph);
// Decides which nodes lie in zones, and in which.
void find_zones(Builder *builder);
void cut_links(Builder *builder);
void find_paths(Builder *builder);
void plan_phases(Builder *builder);
void find_abreast(Builder *builder);
// Fills the spatial index, and works out how far vehicles reach to the sides of each line.
void survey_corridors(Builder *builder);
// Closes lines to large vehicles where those do not fit, and to any kind that could not drive on from them.
void close_lines(Builder *builder);
void find_path_conflicts(Builder *builder);
void decide_right_of_way(Builder *builder);
