// Finds out whether a vehicle that keeps its lane can follow a route, and else where it must change.
#pragma once

#include "guide/memos.h"

// All distances are in metres from the vehicle.
typedef struct {
  int32_t lanes; // It must move this many lanes to the left, which is 0 if it need not change at all.
  double begins; // It should not begin before this. The marks forbid that, or the route's own line keeps its lane.
  double latest; // From here on there is too little room. It is negative if there is too little already.
  double ends; // This is the last place where it may cross, or else where its lane leaves the route.
  Way way; // It begins on this way, at this s.
  double s;
} Change;

// The vehicle is on `way` at `s`, which is abreast of the route's step with this index. It replaces the guide's path.
Change needed_change(Guide *guide, const xodr_route *route, uint32_t step, Way way, double s);
