// Turns the router's legs into what a driver needs: steps, a smooth line, and manoeuvres.
#pragma once

#include <xodr/route.h>

#include "route/router.h"

// Where a leg begins on the line.
typedef struct {
  double distance;
  Vec3 position;
} Milestone;

typedef struct {
  ARRAY(xodr_route_step) steps;
  ARRAY(Vec3) points;
  ARRAY(Milestone) milestones;
  ARRAY(xodr_manoeuvre) manoeuvres;
  double length, duration;
} Itinerary;

// Replaces the steps, the line and the milestones, and empties the manoeuvres. A failure goes to the router's error.
void itinerary_build(Router *router, Itinerary *itinerary);
void itinerary_free(Itinerary *itinerary);
