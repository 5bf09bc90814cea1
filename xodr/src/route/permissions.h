// Who may use a lane, and where one may change out of it.
#pragma once

#include "route/ways.h"

// In the order of VEHICLES in web/core/routing.ts.
typedef enum { CAR, TRUCK, BUS, TAXI, MOTORCYCLE, DELIVERY, EMERGENCY, HOV, BICYCLE } Vehicle;

typedef struct {
  double from, to; // from < to
} Stretch;

typedef ARRAY(Stretch) Stretches;

// By the lane's type, and its access rules anywhere between the two s.
bool lane_is_open(const Map *map, const Lane *lane, Vehicle vehicle, double s, double other_s);
// Whether the mark at `s` lets traffic cross to that side.
bool mark_allows_change(const Map *map, Way way, Side side, double s);
// Appends, in order of s, where the marks allow a change to that side and both lanes are wide enough.
// There are none unless the lane there runs the same way.
void find_change_stretches(const Map *map, xodr_error *error, Way way, Side side, Stretches *stretches);
