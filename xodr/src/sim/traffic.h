// Traffic as a whole: it is created on a map, stepped, and freed.
#pragma once

#include "sim/traffic_state.h"

// Places as many of `wanted` cars as fit. The error must outlive the traffic.
void traffic_create(Traffic *traffic, const Map *map, xodr_error *error, uint32_t wanted);
void traffic_free(Traffic *traffic);
// Each car first finds what it must brake for, then all move, and then each makes its choices.
void traffic_step(Traffic *traffic, double seconds);
