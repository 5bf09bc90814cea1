// Junctions and their groups, and railways. Each Range points into the map's array of the same name, unless it says
// otherwise.
#pragma once

#include <xodr/railway.h>

#include "model/road.h"

// Names another element by id.
typedef struct {
  Text id, element_type, type;
  uint32_t line;
  int32_t sequence; // Only a junction's controller has one. It is -1 if the file gives none.
} Reference;

typedef struct {
  Text id, incoming, connecting;
  uint32_t line;
  uint8_t contact; // of the connecting road
  Range connection_lanes; // Their lines are at the same indices of `connection_lane_lines`.
  double incoming_s, connecting_s; // NaN, unless it is a virtual connection between two roads' middles
} Connection;

typedef struct {
  Text high, low;
  uint32_t line;
} Priority;

typedef struct {
  Text road;
  uint32_t line;
  double from, to;
} RoadStretch;

typedef struct {
  Text road;
  double s;
  int32_t lane, path_lane;
} PathEnd;

typedef struct {
  Text id, road;
  uint32_t line;
  PathEnd ends[2]; // by RoadEnd of its own road
} CrossPath;

// A piece of a junction's boundary: along the outer edge of one lane, or as a joint across a road at one s.
typedef struct {
  RoadStretch stretch; // An infinite s stands for the road's end.
  double lanes[2]; // The ids whose outer edges it starts and ends on. On a joint, NaN means the road's edge.
  double transition_length;
  bool is_joint;
} BoundarySegment;

// The heights of one line across an elevation grid, from right to left.
typedef struct {
  Range grid_heights;
  uint32_t right_count; // This many of them lie to the right of the junction's reference line.
} GridRow;

// Where a road's end blends into a grid. The first two corners lie on that end, and the last two on the grid.
typedef struct {
  Vec3 corners[4];
  double slope; // The road rises by this much a metre, into the junction.
} GridTransition;

typedef struct {
  Vec2 origin, direction; // of the junction's reference line, at s = 0
  double s_start, spacing;
  Range grid_rows, grid_transitions;
} ElevationGrid;

typedef struct {
  Text id, name, type;
  uint32_t line;
  Range connections, junction_roads, references; // the references are its controllers
  Range priorities, road_sections, cross_paths, boundary_segments, boundary_points;
  RoadStretch main_road; // of a virtual junction
  int8_t orientation;
  uint32_t grid, roundabout; // Each is an index, or NONE.
} Junction;

typedef struct {
  Text id, name, type;
  Range references; // its junctions
} JunctionGroup;

typedef struct {
  Text road;
  double s;
  int8_t direction;
} TrackPlace;

typedef struct {
  Text id, name, setting, partner;
  uint32_t line;
  TrackPlace main_track, side_track;
} Switch;

// One segment of a platform.
typedef struct {
  Text id, name;
  RoadStretch stretch;
  Side side;
  uint32_t next_on_road; // The next segment beside the same road, or NONE.
} Platform;

typedef struct {
  Text id, name, type;
  Range platforms;
} RailStation;
