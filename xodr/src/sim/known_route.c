#include "sim/known_route.h"

#include <string.h>

#include "guide/route_line.h"

// All of these are in metres.
#define BEHIND 5.0 // From one tick to the next, the ego is sought this far back, and this far on.
#define AHEAD 25.0
#define WRONG_WAY 6.0 // A part of the route that runs against a heading counts as this much further away.
#define LOST 8.0 // An ego that is further than this from its place may have joined the route somewhere else.
#define SLACK 30.0 // Lanes side by side differ in length, so a point is sought this far around where it is expected.

xodr_route known_route_view(const KnownRoute *known) {
  return (xodr_route){.length = known->place.length,
                      .steps = known->steps.items,
                      .manoeuvres = known->manoeuvres.items,
                      .points = known->points.items,
                      .step_count = known->steps.count,
                      .manoeuvre_count = known->manoeuvres.count,
                      .point_count = known->points.count};
}

// Searches only from the place's segment on, so that the time does not grow with the route's length.
static Foot foot_between(const KnownRoute *known, Vec3 point, double heading, double from, double to) {
  const KnownPlace *place = &known->place;
  xodr_route rest = {.points = known->points.items + place->segment,
                     .point_count = known->points.count - place->segment};
  Foot foot = nearest_foot(&rest, point, heading, WRONG_WAY, from - place->segment_along, to - place->segment_along);
  return (Foot){foot.along + place->segment_along, foot.gap};
}

static double segment_length(const KnownRoute *known, uint32_t segment) {
  return norm(subtract(known->points.items[segment + 1], known->points.items[segment]));
}

static void move_place(KnownRoute *known, Foot foot) {
  KnownPlace *place = &known->place;
  place->along = clamp(foot.along, 0, place->length);
  place->gap = foot.gap;
  while (place->segment && place->segment_along > place->along - BEHIND)
    place->segment_along -= segment_length(known, --place->segment);
  while (place->segment + 2 < known->points.count &&
         place->segment_along + segment_length(known, place->segment) < place->along - BEHIND)
    place->segment_along += segment_length(known, place->segment++);
}

static Foot foot_anywhere(const KnownRoute *known, Vec3 point, double heading) {
  xodr_route whole = known_route_view(known);
  return nearest_foot(&whole, point, heading, WRONG_WAY, 0, INFINITY);
}

void keep_known_place(KnownRoute *known, Vec3 ego, double heading, bool may_search) {
  if (!known->points.count) return;
  Foot foot = foot_between(known, ego, heading, known->place.along - BEHIND, known->place.along + AHEAD);
  if (foot.gap > LOST && may_search) {
    Foot anywhere = foot_anywhere(known, ego, heading);
    if (anywhere.gap < WRONG_WAY) foot = anywhere;
  }
  move_place(known, foot);
}

double gap_to_known_route(const KnownRoute *known, Vec3 point, double heading, double ahead) {
  double along = lesser(known->place.along + ahead, known->place.length);
  return foot_between(known, point, heading, along - SLACK, along + SLACK).gap;
}

void know_route(KnownRoute *known, xodr_error *error, const xodr_route *route, Vec3 ego, double heading) {
  known->points.count = known->steps.count = known->manoeuvres.count = 0;
  known->place = (KnownPlace){0};
  if (!route) return;
  for (uint32_t i = 0; i < route->point_count; i++) PUSH(error, known->points, route->points[i]);
  for (uint32_t i = 0; i < route->step_count; i++) PUSH(error, known->steps, route->steps[i]);
  for (uint32_t i = 0; i < route->manoeuvre_count; i++) PUSH(error, known->manoeuvres, route->manoeuvres[i]);
  if (failed(error)) return;
  for (uint32_t i = 0; i + 1 < known->points.count; i++) known->place.length += segment_length(known, i);
  // A route starts at the ego as a rule, even if it passes there again later.
  keep_known_place(known, ego, heading, true);
}

void know_line(KnownRoute *known, xodr_error *error, const Vec3 *points, uint32_t count, Vec3 ego, double heading) {
  if (count != known->points.count || memcmp(points, known->points.items, count * sizeof *points) != 0)
    know_route(known, error, &(xodr_route){.points = points, .point_count = count}, ego, heading);
}

void known_route_free(KnownRoute *known) {
  free(known->points.items);
  free(known->steps.items);
  free(known->manoeuvres.items);
}
