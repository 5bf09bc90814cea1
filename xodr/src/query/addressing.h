// Tells which lanes a signal speaks to.
#pragma once

#include "model/map.h"

// Whether the validities name this id in this layer. Without any validity, all lanes are covered.
bool validities_cover(const Map *map, Range validities, int32_t lane_id, bool is_temporary);

// Whether the use speaks to traffic that travels the lane with s (1), against it (-1), or in either direction (0).
// This holds for a signal that is invalidated too.
bool signal_use_covers(const Map *map, const Use *use, const Lane *lane, int direction);
// Whether the use is in force on the lane, in a direction that traffic takes there.
bool signal_use_governs(const Map *map, const Use *use, const Lane *lane);
// The same, but a signal that names no lanes is meant only for those that its road users take.
bool signal_use_addresses(const Map *map, const Use *use, const Lane *lane);
// Whether a lane of this use serves the road users that the signal is for.
bool lane_serves_signal(const Map *map, const Lane *lane, const Signal *signal);

// Whether a sign holds where it stands, and at all times.
static inline bool signal_holds_here(const Signal *signal) {
  return signal->scope.starts_after == 0 && !signal->scope.conditions;
}

// Whether traffic obeys the signal. A sign for no entry is left out, since it is meant to face the side from which no
// lane comes.
static inline bool directs_traffic(const Signal *signal) {
  return signal->speed_roles || signal->kind == XODR_SIGNAL_RIGHT_OF_WAY ||
         (signal->kind != XODR_SIGNAL_OTHER && signal->kind <= XODR_SIGNAL_STOP_LINE &&
          signal->kind != XODR_SIGNAL_NO_ENTRY);
}
