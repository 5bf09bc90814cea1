// Sorts the records of each lane and layer, and drops those that add nothing. RecordSink says when these are called.
#pragma once

#include "parse/records.h"

void compile_lane(Records *records, Lane *lane, Place place);
void compile_layer(Records *records);
