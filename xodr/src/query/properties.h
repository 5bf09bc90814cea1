// What applies to a lane at one s: its marks and its access rules.
#pragma once

#include "model/map.h"

// The marks on the lane's right or left border, as seen along s.
Range lane_border_marks(const Map *map, const Lane *lane, Side side);
// The one in force. NULL where the file gives none.
const RoadMark *lane_mark_at(const Map *map, const Lane *lane, Side side, double s);
// The access records in force, in the map's `accesses`.
Range lane_access_at(const Map *map, const Lane *lane, double s);
// `mark` may be NULL.
xodr_road_mark describe_mark(const Map *map, const RoadMark *mark);
