// Stages new links. What is written is valid in every version of the standard.
#pragma once

#include "check/links/topology.h"

// Links an end of a road to another, or where that is the way into a junction, to the junction.
void stage_road_link(const Topology *topology, uint32_t from, uint32_t to);
void stage_junction_link(const Topology *topology, uint32_t from, uint32_t junction);
// Links an end of a lane to another.
void stage_lane_link(const Topology *topology, uint32_t from, uint32_t to);
// Adds a <laneLink> between two ends of lanes to a connection.
void stage_connection_lanes(const Topology *topology, Element connection, uint32_t from, uint32_t to);
// Adds a connection between two ends of roads, with the lanes that plainly continue.
void stage_connection(Topology *topology, uint32_t junction, uint32_t incoming, uint32_t connecting);
// Returns the end of an incoming lane that a connection should link to this end of a lane, or NONE.
uint32_t feeder_of(const Topology *topology, const Join *join, uint32_t lane_end);
