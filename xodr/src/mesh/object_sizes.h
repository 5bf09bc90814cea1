// The sizes in which objects are drawn. The simulation gives them the same, so that the ego hits what is seen.
#pragma once

// These sizes, in metres, stand in for those that a file does not give.
#define TREE_HEIGHT 7.0
#define BUSH_HEIGHT 1.2
#define POLE_HEIGHT 2.0
#define POLE_DIAMETER 0.1
#define MAST_HEIGHT 3.0
#define MAX_MAST_DIAMETER 0.2
#define THIN_SIDE 0.1
#define MARKER_SIZE 0.3
#define RUN_WIDTH 0.08
#define RAILING_HEIGHT 0.75
#define GANTRY_HEIGHT 6.5
#define MIN_GANTRY_THICKNESS 0.2
#define MAX_GANTRY_THICKNESS 0.5

#define TRUNK_DIAMETER 0.045 // This is a share of the tree's height.
#define MAX_RAIL_WIDTH 0.12 // A railing is no wider than this many metres.
