// These two ways of locating are quicker than xodr_locate, for callers that ask very often.
#pragma once

#include "geom/packet.h"
#include "model/map.h"

// Gives each of at most PACKET_POINTS points the best match that xodr_locate would, or one with the key 0. It gains the
// more the nearer they are to each other. The points replace the filter's x, y and z.
void locate_packet(const Map *map, const xodr_query *filter, const Vec3 *points, uint32_t count, xodr_match *matches);
// Finds the lanes that hold a point in plan, in no order, and returns their number. A lane may be listed twice.
uint32_t locate_unranked(const Map *map, Vec2 point, xodr_match *matches, uint32_t capacity);
