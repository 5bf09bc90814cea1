// Measures along a route's points.
#pragma once

#include <xodr/route.h>

#include "geom/vector.h"

typedef struct {
  double along, gap; // The metres along the route, and from it.
} Foot;

// Returns the nearest point of the segments between two distances. One that runs against `heading` counts as
// `penalty` metres further away. The gap is infinite if there are none.
Foot nearest_foot(const xodr_route *route, Vec3 point, double heading, double penalty, double from, double to);

// Returns how far a display should draw the route for a vehicle that is `along` it.
double end_of_view(const xodr_route *route, double along);
