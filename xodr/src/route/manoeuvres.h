// Names the turns, lane changes and exits along a route.
#pragma once

#include "route/itinerary.h"

// The itinerary must have been built from the router's legs. A failure goes to the router's error.
void add_manoeuvres(Router *router, Itinerary *itinerary);
