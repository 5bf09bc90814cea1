// What the geometry says about ends of lanes and roads, whatever their links say.
#pragma once

#include "check/links/topology.h"

// Two ends of lanes that lie further apart than this many metres do not meet at all.
#define MAX_MEETING_GAP 0.5
// A lane that is narrower than this many metres at an end opens or closes there.
#define MIN_OPEN_WIDTH 0.01

// These take ends of lanes.
Fit lane_fit(const Topology *topology, uint32_t a, uint32_t b);
// Tells whether traffic can enter a lane at this end.
bool is_entry(const Topology *topology, uint32_t end);
// Tells whether both carry traffic, and that runs head on, or away from their joint on both sides.
bool are_opposed(const Topology *topology, uint32_t a, uint32_t b);
// Returns the end of a lane that plainly continues `end`, among `lanes` at their `side`, or NONE.
uint32_t continuation_of(const Topology *topology, uint32_t end, Range lanes, uint32_t side);

// These take ends of roads. The first tells whether any of their lanes meet, if only roughly.
bool roads_meet(const Topology *topology, uint32_t a, uint32_t b);
// Tells whether a lane that carries traffic plainly continues from one to the other. With `must_enter`, the traffic
// must go from `b` into `a`.
bool traffic_continues(const Topology *topology, uint32_t a, uint32_t b, bool must_enter);
// Returns the one end of a road that meets `end`, or NONE.
uint32_t meeting_end(const Topology *topology, uint32_t end, uint32_t road);
