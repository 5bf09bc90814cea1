// Describes a map's header, roads, sections and junctions, and the rules that apply on a lane. What lies inside a
// junction is in junctions.h.
//
// Roads and junctions are numbered from 0 in the file's order, and sections from 0 along their road.
#ifndef XODR_NETWORK_H
#define XODR_NETWORK_H

#include "graph.h"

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
  const char *date, *map_version; // The header's `date` and `version`.
  uint64_t reserved[8];
} xodr_header;

XODR_API void xodr_get_header(const xodr_map *map, xodr_header *out);

// ---- Roads

typedef enum { XODR_CONTACT_START, XODR_CONTACT_END, XODR_CONTACT_NONE } xodr_contact;

// What one end of a road leads to. Both indices are XODR_NONE if that is nothing.
typedef struct {
  uint32_t road, junction;
  xodr_contact contact; // The end of the other road.
  double s; // Where it meets the other road's side instead, at a virtual junction.
  int32_t direction; // From that side it goes on with s (1) or against it (-1). It is 0 where the file does not say.
  uint64_t reserved[2];
} xodr_road_link;

typedef struct {
  const char *id, *name;
  double length;
  uint32_t junction; // The index of the junction that it lies in, or XODR_NONE.
  uint32_t section_count;
  bool is_left_hand; // Whether traffic keeps to the left.
  xodr_road_link predecessor, successor; // At s = 0, and at its end.
  uint32_t roundabout; // The index of the roundabout whose ring it is part of, or XODR_NONE.
  uint32_t line; // In the XML, from 1.
  uint64_t reserved[8];
} xodr_road;

// A <type> record, which holds until the next.
typedef struct {
  double s;
  const char *type, *country;
  double speed_limit; // As in xodr_lane_properties.
  uint64_t reserved[4];
} xodr_road_type;

typedef enum {
  XODR_GEOMETRY_LINE,
  XODR_GEOMETRY_ARC,
  XODR_GEOMETRY_SPIRAL,
  XODR_GEOMETRY_POLY3,
  XODR_GEOMETRY_PARAM_POLY3
} xodr_geometry_kind;

// A <geometry> record of the reference line.
typedef struct {
  xodr_geometry_kind kind;
  double s, length;
  xodr_point position; // The record's x and y, with the road's elevation there.
  double heading;
  double curvature_start, curvature_end; // They are NaN for the polynomials.
  double u[4], v[4]; // The polynomials' terms a to d. A poly3 has u(p) = p.
  double parameter_end; // A paramPoly3's p runs from 0 to this, which is 1 or its length.
  uint64_t reserved[4];
} xodr_geometry;

typedef struct {
  double s_start, s_end;
  uint32_t first_key, lane_count; // Its lanes have consecutive keys, from the rightmost to the leftmost.
  uint64_t reserved[4];
} xodr_section;

XODR_API uint32_t xodr_road_count(const xodr_map *map);
// Returns the index of the road with this id, or XODR_NONE.
XODR_API uint32_t xodr_find_road(const xodr_map *map, const char *id);
// Returns the id of the road with this index, or NULL.
XODR_API const char *xodr_road_id(const xodr_map *map, uint32_t road);
XODR_API bool xodr_get_road_type(const xodr_map *map, uint32_t road, uint32_t index, xodr_road_type *out);
XODR_API bool xodr_get_geometry(const xodr_map *map, uint32_t road, uint32_t index, xodr_geometry *out);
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
  // A virtual junction lies on this stretch of its main road. The id is empty for all others.
  const char *main_road;
  double s_start, s_end;
  int32_t orientation; // As in xodr_placement.
  const xodr_point *points; // Its <boundary> as a polygon, if it has one.
  uint32_t point_count;
  double grid_spacing; // Of its <elevationGrid>, if it has one. Its roads then lie on that grid.
  uint32_t roundabout; // The index of the roundabout that it belongs to, or XODR_NONE.
  uint32_t line; // In the XML, from 1.
  uint64_t reserved[8];
} xodr_junction;

XODR_API uint32_t xodr_junction_count(const xodr_map *map);
// Returns the index of the junction with this id, or XODR_NONE.
XODR_API uint32_t xodr_find_junction(const xodr_map *map, const char *id);
// Returns the id of the junction with this index, or NULL.
XODR_API const char *xodr_junction_id(const xodr_map *map, uint32_t junction);
XODR_API bool xodr_get_junction(const xodr_map *map, uint32_t junction, xodr_junction *out);

// A junction's <controller>, which names a signal controller, or a controller's <control>, which names a signal.
typedef struct {
  const char *id, *type;
  double sequence; // Its place among the junction's controllers, or NaN.
  uint64_t reserved[2];
} xodr_controlled;

XODR_API bool xodr_get_junction_control(const xodr_map *map, uint32_t junction, uint32_t index, xodr_controlled *out);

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
  double height;
  const char *material; // It is empty for the standard one.
  uint64_t reserved[4];
} xodr_road_mark;

// One <line> of a mark.
typedef struct {
  double s; // Where its first dash starts.
  double length, space; // Of a dash and a gap. An explicit line is drawn once.
  double t_offset, width;
  const char *color;
  const char *rule; // Such as "no passing".
  bool is_explicit;
  uint64_t reserved[4];
} xodr_mark_line;

// A stretch of a lane's border on which the mark stays the same.
typedef struct {
  double s_start, s_end;
  xodr_road_mark mark;
  uint64_t reserved[4];
} xodr_border_piece;

// Here the sides are as seen along increasing s. A border's pieces are numbered from 0 in order of s.
XODR_API bool xodr_get_border_piece(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece,
                                    xodr_border_piece *out);
XODR_API bool xodr_get_mark_line(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece, uint32_t index,
                                 xodr_mark_line *out);
// Lists the points of a piece, in order of s. The line through them is within `tolerance` of the border. It fails with
// "invalid-argument", "limit-triangles" or "out-of-memory".
XODR_API bool xodr_border_points(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece, double tolerance,
                                 xodr_points *out, xodr_error *error);

// A sign outranks the lane's own record, that outranks the road's, and that the header's default regulations.
typedef enum {
  XODR_SPEED_SOURCE_UNKNOWN,
  XODR_SPEED_SOURCE_ROAD,
  XODR_SPEED_SOURCE_LANE,
  XODR_SPEED_SOURCE_SIGNAL,
  XODR_SPEED_SOURCE_REGULATION
} xodr_speed_source;

// From which side other traffic may use a lane that is not its own, such as a dashed cycle lane.
typedef enum { XODR_ADVISORY_NONE, XODR_ADVISORY_INNER, XODR_ADVISORY_OUTER, XODR_ADVISORY_BOTH } xodr_advisory;

typedef struct {
  double speed_limit; // In m/s. It is infinite where there is no limit, and NaN where the file does not say.
  xodr_speed_source speed_limit_source;
  const char *road_type, *country; // They are empty where the file does not say.
  xodr_road_mark left_mark, right_mark; // Left and right are as seen along increasing s.
  uint32_t speed_signal; // The key of the sign that sets the limit, or 0.
  double minimum_speed, advisory_speed; // In m/s, from signs.
  const char *surface; // This and the next two come from <material>.
  double friction, roughness;
  xodr_advisory advisory;
  bool has_road_works; // The lane is closed to traffic.
  bool has_dynamic_type, has_dynamic_direction;
  bool is_temporary; // Whether it belongs to the temporary layer.
  uint64_t reserved[16];
} xodr_lane_properties;

// Whom the speeds are for. All zero means a passenger car that follows the lane, along s where that runs both ways.
typedef struct {
  xodr_vehicle vehicle;
  int32_t direction; // On a lane that runs both ways, it drives with s (1) or against it (-1).
  uint64_t reserved[4];
} xodr_traveller;

// If any rule on a lane allows, everyone whom no rule allows is banned.
typedef struct {
  bool allows;
  const char *restriction; // The standard's word for whom it concerns, such as "bus".
  uint64_t reserved[2];
} xodr_access_rule;

// These give what is in force at `s`. They return false or NULL for an unknown key, or an s outside the lane.
// `traveller` may be NULL.
XODR_API bool xodr_get_lane_properties(const xodr_map *map, uint32_t key, double s, const xodr_traveller *traveller,
                                       xodr_lane_properties *out);
// Returns the text of one of the lane's <rule> records, such as "car pool", or NULL past the last.
XODR_API const char *xodr_lane_rule(const xodr_map *map, uint32_t key, double s, uint32_t index);
XODR_API bool xodr_get_access_rule(const xodr_map *map, uint32_t key, double s, uint32_t index, xodr_access_rule *out);

#ifdef __cplusplus
}
#endif
#endif
