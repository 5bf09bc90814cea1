// Lines along lanes, for GIS formats: borders, the stretches of one speed limit, and the links between lanes.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../graph.h"
#include "viewer.h"

// Left and right are as seen along increasing s. A mark follows its border, and also its own <sway> records.
typedef enum {
  XODR_LANE_LINE_CENTRE,
  XODR_LANE_LINE_LEFT,
  XODR_LANE_LINE_RIGHT,
  XODR_LANE_LINE_LEFT_MARK,
  XODR_LANE_LINE_RIGHT_MARK
} xodr_lane_line;

// Gives a line's points between two values of s, in order of s and at most 100 m apart. A stretch without length gives
// none. For a mark, the stretch must lie within one piece of the border.
bool xodr_lane_line_points(const xodr_map *map, uint32_t key, xodr_lane_line line, double from, double to,
                           double tolerance, xodr_points *out, xodr_error *error);

// Cuts a lane, in order of s, wherever the limit for a car or its source changes. The car drives with s if `direction`
// is 1, and against it if that is -1. Lanes that are not for cars or buses give no stretches.
bool xodr_limit_stretches(const xodr_map *map, uint32_t key, int32_t direction, xodr_stretches *out, xodr_error *error);

// Traffic leaves one lane at `from_s`, and enters the lane `to` at `to_s`.
typedef struct {
  uint32_t to;
  double from_s, to_s;
  // These lie on the centre lines: shortly before the link, where it leaves, where it arrives, and shortly after it.
  xodr_point before, leaves, arrives, after;
} xodr_link_line;

// Gives one of the links that leave a lane, from index 0.
bool xodr_get_link_line(const xodr_map *map, uint32_t key, uint32_t index, xodr_link_line *out);
