// Describes what lies inside junctions, and how they are grouped.
//
// Roads are named by their ids here, as the file has them: one that is missing is reported, but still listed.
#ifndef XODR_JUNCTIONS_H
#define XODR_JUNCTIONS_H

#include "network.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- The parts of a junction. Each kind is numbered from 0 in the file's order.

typedef struct {
  int32_t from, to; // The lane's id in the incoming road, and in the connecting one.
  double overlap_zone; // In a direct junction, the lane overlaps others for this many metres.
  bool is_from_temporary, is_to_temporary; // Whether each id is one of the temporary layer.
  uint64_t reserved[2];
} xodr_lane_link;

typedef struct {
  const char *id, *incoming_road;
  const char *connecting_road; // In a direct junction this is the linked road.
  xodr_contact contact; // The end of the connecting road.
  const xodr_lane_link *lane_links;
  uint32_t lane_link_count;
  uint64_t reserved[4];
} xodr_connection;

// Traffic on the `low` road gives way to that on the `high` one.
typedef struct {
  const char *high, *low;
  uint64_t reserved[2];
} xodr_priority;

// A stretch of a road: a crossing's <roadSection>, or a platform's <segment>.
typedef struct {
  const char *road;
  double s_start, s_end;
  uint64_t reserved[4];
} xodr_road_stretch;

// Where one end of a cross path meets a lane.
typedef struct {
  const char *road;
  double s;
  int32_t lane; // In that road.
  int32_t path_lane; // In the path's own road.
  uint64_t reserved[2];
} xodr_path_end;

// A road for walkers or cyclists that leads across a junction's lanes.
typedef struct {
  const char *id, *road;
  xodr_path_end start, end;
  uint64_t reserved[4];
} xodr_cross_path;

XODR_API bool xodr_get_connection(const xodr_map *map, uint32_t junction, uint32_t index, xodr_connection *out);
XODR_API bool xodr_get_priority(const xodr_map *map, uint32_t junction, uint32_t index, xodr_priority *out);
XODR_API bool xodr_get_road_section(const xodr_map *map, uint32_t junction, uint32_t index, xodr_road_stretch *out);
XODR_API bool xodr_get_cross_path(const xodr_map *map, uint32_t junction, uint32_t index, xodr_cross_path *out);

// ---- Groups of junctions, numbered from 0 in the file's order

typedef struct {
  const char *id, *name;
  const char *type; // Such as "roundabout".
  uint64_t reserved[4];
} xodr_junction_group;

XODR_API bool xodr_get_junction_group(const xodr_map *map, uint32_t group, xodr_junction_group *out);
// Returns the id of one of the group's junctions, or NULL past the last.
XODR_API const char *xodr_group_junction(const xodr_map *map, uint32_t group, uint32_t index);

// ---- Roundabouts, numbered from 0. They are known from a group, or found by their shape. Each xodr_road and
// xodr_junction names the one that it belongs to.

typedef struct {
  xodr_point centre;
  double radius; // Of its ring's reference line. It is NaN for a group that has no round ring.
  uint32_t group; // The index of the group that declares it, or XODR_NONE.
  uint64_t reserved[4];
} xodr_roundabout;

XODR_API bool xodr_get_roundabout(const xodr_map *map, uint32_t roundabout, xodr_roundabout *out);

#ifdef __cplusplus
}
#endif
#endif
