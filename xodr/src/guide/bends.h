// Finds the bends that cannot be taken at the speed limit.
#pragma once

#include "guide/guide.h"

// Appends them to the guide's events, which must be in order and begin with the limit at the start.
void add_bends(Guide *guide, const xodr_frenet *frame);
