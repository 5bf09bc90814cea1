// Describes railway switches and stations. Both are numbered from 0 in the file's order.
#ifndef XODR_RAILWAY_H
#define XODR_RAILWAY_H

#include "junctions.h"

#ifdef __cplusplus
extern "C" {
#endif

// A place on a track, and the direction in which a vehicle passes it on its way into the side track.
typedef struct {
  const char *road;
  double s;
  int32_t direction; // With s (1), against it (-1), or unknown (0).
  uint64_t reserved[2];
} xodr_track_place;

typedef struct {
  const char *id, *name;
  const char *setting; // It is "dynamic", "straight" or "turn".
  xodr_track_place main_track, side_track;
  const char *partner; // The id of the switch at the side track's other end.
  xodr_point position; // On the main track's reference line.
  uint64_t reserved[4];
} xodr_switch;

typedef struct {
  const char *id, *name, *type;
  uint64_t reserved[4];
} xodr_station;

// One <segment> of a platform.
typedef struct {
  const char *platform, *name; // The platform's id and name.
  xodr_road_stretch stretch;
  xodr_side side; // As seen along increasing s.
  xodr_point position; // On the track's reference line, half way along.
  uint64_t reserved[4];
} xodr_platform_segment;

XODR_API bool xodr_get_switch(const xodr_map *map, uint32_t index, xodr_switch *out);
XODR_API bool xodr_get_station(const xodr_map *map, uint32_t station, xodr_station *out);
XODR_API bool xodr_get_platform_segment(const xodr_map *map, uint32_t station, uint32_t index,
                                        xodr_platform_segment *out);

#ifdef __cplusplus
}
#endif
#endif
