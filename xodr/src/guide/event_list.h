// Adds to the guide's list of events.
#pragma once

#include "guide/frame.h"

// Adds an event that reaches between two values of u.
static inline void add_event(Guide *guide, xodr_event event, double from, double to) {
  event.distance = distance_at(guide, from);
  event.length = distance_at(guide, to) - event.distance;
  PUSH(&guide->error, guide->events, event);
}
