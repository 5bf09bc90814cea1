// Reports lanes for traffic that plainly go on, but are not linked.
#pragma once

#include "model/map.h"

// It needs the graph, and the lanes to be measured.
void report_missing_links(const Map *map, Reporter *reporter);
