// Decides who may enter a zone.
//
// A grant needs a green light, room beyond the zone, and a path that no car with a grant has yet to cross. So a car in
// a zone never waits for one that came later, and always gets out. Of those that wait, the one that asked first goes
// first, with some seconds of handicap for giving way; so nobody waits for ever.
#pragma once

#include "traffic/traffic_state.h"

// Gives the car with this index a grant for the zone ahead of it, if it may have one now.
void ask_for_grant(Traffic *traffic, uint32_t index);
// Takes the grant back from a car that has left the zone.
void release_grant(Traffic *traffic, uint32_t index);
