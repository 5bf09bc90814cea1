// Turns what was read of one road into a sound part of the map: sorted, checked and repaired.
#pragma once

#include "parse/records.h"

// Give this to the parser.
extern const RecordSink ROAD_COMPILER;
