// Puts a road's sections in order, lays its temporary ones over the permanent ones, and checks their lanes.
#pragma once

#include "parse/records.h"

// Moves the drafts into the map, as the road's sections and lanes. The road's length and profiles must be final.
void compile_sections(Records *records);
