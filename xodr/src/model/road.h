// Roads and lanes, named as in the standard. Every s here is the road's own, never an sOffset.
// Each Range points into the map's array of the same name.
#pragma once

#include <xodr/network.h>

#include "base/text.h"
#include "geom/vector.h"

enum { MAX_SECTION_LANES = 256 };

typedef enum { START = XODR_CONTACT_START, END = XODR_CONTACT_END, UNKNOWN_END = XODR_CONTACT_NONE } RoadEnd;
typedef enum { RIGHT, LEFT } Side;
typedef enum { LINK_NONE, LINK_ROAD, LINK_JUNCTION } LinkKind;

// What a lane is for. This decides its colour and whether it carries traffic; the file's own type is kept as text.
typedef enum {
  USE_DRIVING,
  USE_TRANSIT,
  USE_BIKING,
  USE_PARKING,
  USE_SHOULDER,
  USE_RESTRICTED,
  USE_RAIL,
  USE_WALKING,
  USE_KERB,
  USE_MEDIAN,
  USE_OTHER,
  USE_COUNT
} LaneUse;

typedef enum {
  MARK_NONE,
  MARK_SOLID,
  MARK_BROKEN,
  MARK_SOLID_SOLID,
  MARK_SOLID_BROKEN,
  MARK_BROKEN_SOLID,
  MARK_BROKEN_BROKEN,
  MARK_BOTTS_DOTS,
  MARK_GRASS,
  MARK_CURB,
  MARK_CUSTOM,
  MARK_EDGE
} MarkType;

typedef enum {
  COLOR_WHITE,
  COLOR_YELLOW,
  COLOR_BLUE,
  COLOR_GREEN,
  COLOR_RED,
  COLOR_ORANGE,
  COLOR_VIOLET,
  COLOR_BLACK,
  COLOR_COUNT
} MarkColor;

typedef enum {
  CHANGE_BOTH = XODR_LANE_CHANGE_BOTH,
  CHANGE_INCREASE = XODR_LANE_CHANGE_INCREASE,
  CHANGE_DECREASE = XODR_LANE_CHANGE_DECREASE,
  CHANGE_NONE = XODR_LANE_CHANGE_NONE
} LaneChange;

typedef struct {
  double s, length, space, t_offset;
  double width; // 0 for the mark's own
  Text rule;
  uint8_t color;
  bool is_explicit; // drawn once
} MarkLine;

typedef struct {
  double s;
  double width, height; // 0 where the file gives none
  Range mark_lines, sways;
  Text material; // 0 for the standard one
  uint8_t type, color, lane_change;
  bool is_bold;
} RoadMark;

typedef struct {
  double s, inner, outer;
} LaneHeight;

typedef struct {
  double s;
  double max; // m/s; infinite for "no limit", NaN for "undefined"
} LaneSpeed;

typedef struct {
  double s;
  Text restriction;
  bool allows;
} LaneAccess;

typedef struct {
  double s, friction, roughness;
  Text surface;
} LaneMaterial;

typedef struct {
  double s;
  Text value;
} LaneRule;

// The layer whose ids a link uses. Files leave it out between two temporary lanes too, so that is told apart.
typedef enum { LAYER_PERMANENT, LAYER_TEMPORARY, LAYER_UNSTATED } Layer;

typedef struct {
  int32_t id;
  uint32_t line;
  uint8_t end; // RoadEnd: START for a predecessor
  uint8_t layer;
} LaneLink;

typedef struct {
  int32_t id;
  uint32_t section, line;
  Text type;
  uint8_t use;
  int8_t direction;
  bool is_level;
  bool is_carried; // runs on from the section before, past a singleSide section
  uint8_t advisory; // xodr_advisory
  bool has_road_works, has_dynamic_type, has_dynamic_direction;
  Range widths, borders, heights, marks, speeds, accesses, materials, lane_rules, lane_links;
  Range successors, predecessors; // in `edges`
  Range departures, arrivals; // in `passages`
  double length; // of its centre line
  Vec2 ends[2]; // of its centre line, by RoadEnd
} Lane;

// A lane, travelled in one direction: twice its index, plus one if against s.
typedef uint32_t Way;

// Where traffic passes from one way to another. That is at their ends, except at a virtual junction.
typedef struct {
  Way from, to;
  double from_s, to_s;
} Passage;

// Its lanes run from right to left, without the centre lane. Lane i lies between borders i and i + 1.
typedef struct {
  double s, end;
  uint32_t road, line;
  Range lanes;
  uint32_t centre; // the index of the centre border, which is the number of right lanes
  uint32_t level_from[2]; // for each Side, the border beyond which lanes are level
  Range lane_offsets;
  Range marks; // of the centre lane
  Range slabs;
  bool is_temporary, has_heights, has_level_lanes;
  bool has_fixed_borders; // Each border has one t all along.
} Section;

typedef struct {
  double s;
  double max_speed; // as in LaneSpeed
  Text type, country;
} RoadType;

// The <shape> records that share an s: a profile along t.
typedef struct {
  double s;
  Range shape_pieces;
} Shape;

// One strip of a <crossSectionSurface>. All its profiles are in `coefficients`.
typedef struct {
  Range width, terms[4]; // constant, linear, quadratic and cubic
  bool exists, is_relative;
} Strip;

typedef struct {
  Range t_offset;
  Strip strips[2][2]; // by Side, then inner and outer
} StripSurface;

typedef struct {
  uint8_t kind, contact; // LinkKind and RoadEnd
  int8_t element_direction; // 1 or -1 where the file gives an elementDir
  Text id;
  uint32_t target, line;
  double element_s; // NaN unless it joins the middle of a road
} RoadLink;

typedef struct {
  Text id, name, junction_id;
  uint32_t line, junction;
  uint32_t strip_surface, grid, roundabout; // Each is an index, or NONE. A grid replaces all the road's heights.
  double length;
  bool is_left_hand;
  RoadLink links[2]; // by RoadEnd
  Range curves, elevations, superelevations, crossfalls[2], shapes, road_types, sections, signal_uses;
  uint32_t first_platform; // The first of the platform segments beside it, or NONE.
} Road;

static inline bool use_carries_traffic(LaneUse use) { return use == USE_DRIVING || use == USE_TRANSIT; }
