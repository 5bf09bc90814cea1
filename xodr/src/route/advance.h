// Moves along the lanes, and follows every branch.
#pragma once

#include "route/permissions.h"

typedef ARRAY(xodr_match) Matches;

// `distance` is along the centre lines, and backwards if negative. A branch that ends sooner gives nothing.
// From a lane that admits the vehicle, only such lanes are followed. The offset keeps its side for the driver.
void advance_along(const Map *map, xodr_error *error, const xodr_match *from, double distance, Vehicle vehicle,
                   Matches *found);
