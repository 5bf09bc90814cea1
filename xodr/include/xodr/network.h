// Describes a map's header, roads, sections and junctions, and the rules that apply on a lane.
//
// Roads and junctions are numbered from 0 in the file's order, and sections from 0 along their road.
#ifndef XODR_NETWORK_H
#define XODR_NETWORK_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- The map

typedef struct {
  int32_t major, minor; // The version of OpenDRIVE. Both are 0 if the file does not say.
  const char *name, *vendor;
  const char *geo_reference; // The projection, as the file writes it. It is empty if there is none.
  bool has_offset; // Whether the header has an <offset>. It belongs to georeferencing, and moves no coordinate here.
  xodr_point offset;
  double offset_heading;
  xodr_bounds bounds; // The box that holds all lanes.
  uint64_t reserved[8];
} xodr_header;

XODR_API void xodr_get_header(const xodr_map *map, xodr_header *out);

// ---- Roads

typedef struct {
  const char *id, *name;
  double length;
  uint32_t junction; // The index of the junction that it lies in, or XODR_NONE.
  uint32_t section_count;
  uint64_t reserved[8];
} xodr_road;

typedef struct {
  double s_start, s_end;
  uint32_t first_key, lane_count; // Its lanes have consecutive keys, from the rightmost to the leftmost.
  uint64_t reserved[4];
} xodr_section;

XODR_API uint32_t xodr_road_count(const xodr_map *map);
// Returns the index of the road with this id, or XODR_NONE.
XODR_API uint32_t xodr_find_road(const xodr_map *map, const char *id);
XODR_API bool xodr_get_road(const xodr_map *map, uint32_t road, xodr_road *out);
// This is xodr_road_point for a road's index.
XODR_API bool xodr_get_road_point(const xodr_map *map, uint32_t road, double s, double t, xodr_surface_point *out);

// Returns the index of the section that holds `s`, or XODR_NONE if the road has no such s. An s on a border belongs to
// the section that starts there.
XODR_API uint32_t xodr_find_section(const xodr_map *map, uint32_t road, double s);
XODR_API bool xodr_get_section(const xodr_map *map, uint32_t road, uint32_t section, xodr_section *out);

// ---- Junctions

typedef struct {
  const char *id, *name;
  const char *type; // It is "default", "direct", "virtual" or "crossing".
  const uint32_t *roads; // The indices of the roads that lie in it.
  uint32_t road_count, controller_count;
  uint64_t reserved[8];
} xodr_junction;

XODR_API uint32_t xodr_junction_count(const xodr_map *map);
// Returns the index of the junction with this id, or XODR_NONE.
XODR_API uint32_t xodr_find_junction(const xodr_map *map, const char *id);
XODR_API bool xodr_get_junction(const xodr_map *map, uint32_t junction, xodr_junction *out);
// Returns the id of one of the signal controllers that the junction names, or NULL past the last.
XODR_API const char *xodr_junction_controller(const xodr_map *map, uint32_t junction, uint32_t index);

// ---- Lanes

// Returns the key of the lane with this id, or 0 if the section has none.
XODR_API uint32_t xodr_find_lane(const xodr_map *map, uint32_t road, uint32_t section, int32_t lane);
// Returns the index of the lane's road, or XODR_NONE for an unknown key.
XODR_API uint32_t xodr_lane_road(const xodr_map *map, uint32_t key);
// Returns the length of the lane's centre line, or NaN for an unknown key.
XODR_API double xodr_lane_length(const xodr_map *map, uint32_t key);

// The directions in which a mark may be crossed. Lane ids increase to the left of increasing s.
typedef enum {
  XODR_LANE_CHANGE_BOTH,
  XODR_LANE_CHANGE_INCREASE,
  XODR_LANE_CHANGE_DECREASE,
  XODR_LANE_CHANGE_NONE
} xodr_lane_change;

typedef struct {
  const char *type; // The standard's word, such as "solid broken". It is NULL where the file gives no mark.
  const char *color;
  bool is_bold;
  double width;
  xodr_lane_change lane_change;
  uint64_t reserved[4];
} xodr_road_mark;

// A sign outranks the lane's own record, and that outranks the road's.
typedef enum {
  XODR_SPEED_SOURCE_UNKNOWN,
  XODR_SPEED_SOURCE_ROAD,
  XODR_SPEED_SOURCE_LANE,
  XODR_SPEED_SOURCE_SIGNAL
} xodr_speed_source;

typedef struct {
  double speed_limit; // In m/s. It is infinite where there is no limit, and NaN where the file does not say.
  xodr_speed_source speed_limit_source;
  const char *road_type, *country; // They are empty where the file does not say.
  xodr_road_mark left_mark, right_mark; // Left and right are as seen along increasing s.
  uint64_t reserved[16];
} xodr_lane_properties;

// If any rule on a lane allows, everyone whom no rule allows is banned.
typedef struct {
  bool allows;
  const char *restriction; // The standard's word for whom it concerns, such as "bus".
  uint64_t reserved[2];
} xodr_access_rule;

// Both give what is in force at `s`. They return false for an unknown key, or an s outside the lane.
XODR_API bool xodr_get_lane_properties(const xodr_map *map, uint32_t key, double s, xodr_lane_properties *out);
XODR_API bool xodr_get_access_rule(const xodr_map *map, uint32_t key, double s, uint32_t index, xodr_access_rule *out);

#ifdef __cplusplus
}
#endif
#endif
