// Turns the router's legs into what a driver needs: steps, a smooth line, and manoeuvres.
#pragma once

#include "route/router.h"

// These two are all doubles, since JavaScript reads them in place.
typedef struct {
  double key, road, section, lane, s_start, s_end;
} RouteStep;

// In the order of MANOEUVRES in web/core/routing.ts.
typedef enum { MANOEUVRE_TURN, MANOEUVRE_CHANGE, MANOEUVRE_EXIT } ManoeuvreType;
enum { TURN_BACK = 2 }; // a direction, after the two Sides

typedef struct {
  double distance; // along the line, to where it begins
  double type, direction, key; // the key of the lane that it leads to
  Vec3 position;
} Manoeuvre;

// Where each leg begins on the line.
typedef struct {
  double distance;
  Vec3 position;
} Milestone;

typedef struct {
  ARRAY(RouteStep) steps;
  ARRAY(Vec3) points;
  ARRAY(Milestone) milestones;
  ARRAY(Manoeuvre) manoeuvres;
  double length, duration;
} Itinerary;

// Errors go to the router's.
void itinerary_build(Router *router, Itinerary *itinerary);
void itinerary_free(Itinerary *itinerary);
// Needs the milestones.
void add_manoeuvres(Router *router, Itinerary *itinerary);
