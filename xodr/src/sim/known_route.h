// The route that the ego means to take, as its sensors know it, and how far along it the ego has come.
#pragma once

#include <xodr/route.h>

#include "base/array.h"
#include "geom/vector.h"

// All distances are in metres along the route's points.
typedef struct {
  double length;
  double along, gap; // The ego is nearest to the route here, and this far from it.
  uint32_t segment; // Searches start at this point, which is a little behind the ego,
  double segment_along; // and this far along.
} KnownPlace;

// There is no route while there are no points. A bare line has no steps.
typedef struct {
  ARRAY(Vec3) points;
  ARRAY(xodr_route_step) steps;
  ARRAY(xodr_manoeuvre) manoeuvres;
  KnownPlace place;
} KnownRoute;

// Copies a route, or forgets the last for NULL, and finds the ego on it.
void know_route(KnownRoute *known, xodr_error *error, const xodr_route *route, Vec3 ego, double heading);
// Does the same for a bare line. The known route stays if these are its own points.
void know_line(KnownRoute *known, xodr_error *error, const Vec3 *points, uint32_t count, Vec3 ego, double heading);
void known_route_free(KnownRoute *known);
// The result points into `known`.
xodr_route known_route_view(const KnownRoute *known);

// Moves the place on to the ego. One that is far from it is sought on the whole route if `may_search` is set.
void keep_known_place(KnownRoute *known, Vec3 ego, double heading, bool may_search);
// Returns how far a point is from the part of the route that lies about `ahead` metres ahead of the ego.
double gap_to_known_route(const KnownRoute *known, Vec3 point, double heading, double ahead);
