// What applies to a lane at one s: speed limit, road type, access, marks and signals.
#pragma once

#include "model/map.h"

typedef struct {
  double max; // m/s; infinite where there is no limit
  xodr_speed_source source;
} SpeedLimit;

// A sign outranks the lane's own record, which outranks the road's. A sign holds to the end of its road.
SpeedLimit lane_speed_limit(const Map *map, const Lane *lane, double s);
// NULL where the file gives none.
const RoadType *road_type_at(const Map *map, const Road *road, double s);
// The marks on the lane's right or left border, as seen along s.
Range lane_border_marks(const Map *map, const Lane *lane, Side side);
// The one in force. NULL where the file gives none.
const RoadMark *lane_mark_at(const Map *map, const Lane *lane, Side side, double s);
// The access records in force, in the map's `accesses`.
Range lane_access_at(const Map *map, const Lane *lane, double s);
bool signal_use_governs(const Map *map, const Use *use, const Lane *lane);
// The same, but a signal that names no lanes is meant for traffic, not for the verge.
bool signal_use_addresses(const Map *map, const Use *use, const Lane *lane);
// Without any validity, all lanes are covered.
bool validities_cover(const Map *map, Range validities, int32_t lane_id);
