// Who may use a lane, and where one may change out of it.
#pragma once

#include <xodr/graph.h>

#include "route/ways.h"

typedef xodr_stretch Stretch;
typedef xodr_stretches Stretches;

// Fails with "invalid-argument" for a value that is no xodr_vehicle. Returns whether nothing has failed so far.
bool require_vehicle(xodr_error *error, xodr_vehicle vehicle);

// Whether the lane's type admits the vehicle, and its access rules do so everywhere between the two s.
bool lane_is_open(const Map *map, const Lane *lane, xodr_vehicle vehicle, double s, double other_s);
// Whether the mark at `s` lets traffic cross to that side.
bool mark_allows_change(const Map *map, Way way, Side side, double s);
// Appends, in order of s, where the marks allow a change to that side and both lanes are wide enough.
// There are none unless the lane there runs the same way, and its type or its access rules admit some vehicle.
void find_change_stretches(const Map *map, xodr_error *error, Way way, Side side, Stretches *stretches);

// A vehicle may stand on a parking lane or a shoulder, and so a route may start or end there.
static inline bool is_for_standing(const Lane *lane) { return lane->use == USE_PARKING || lane->use == USE_SHOULDER; }
// Whether a vehicle may face that way. It stands in the direction of the nearest traffic, whatever the lane's own is.
bool may_face(const Map *map, Way way);
// This is find_change_stretches, and also lets a vehicle pull out of a lane for standing and into one.
void find_stretches_with_standing(const Map *map, xodr_error *error, Way way, Side side, Stretches *stretches);
