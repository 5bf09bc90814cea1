// Works out the line and the branches of a way, and remembers them.
#pragma once

#include "guide/guide.h"

// Returns the way's centre line from its entry, in the guide's `lines`. It has four points or more, at even steps of s,
// unless memory has run out.
Range way_line(Guide *guide, Way way);
// Returns the metres of centre line from the way's entry to `s`.
double way_along(Guide *guide, Way way, double s);
// Returns its departures, in the guide's `branches`.
Range way_branches(Guide *guide, Way way);

// Returns the way that a step of a route takes.
Way step_way(const Map *map, const xodr_route_step *step);
// Whether the two ways lie in one section, and run the same way.
static inline bool are_abreast(const Map *map, Way way, Way other) {
  return way % 2 == other % 2 && way_lane(map, way)->section == way_lane(map, other)->section;
}
// Returns how many lanes to the left of `way` the other lies. They must be abreast.
static inline int32_t lanes_left(Way way, Way other) { return (int32_t)(other / 2 - way / 2) * (way % 2 ? -1 : 1); }
double way_width(const Map *map, Way way, double s);
