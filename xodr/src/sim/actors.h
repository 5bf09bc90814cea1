// The actors that a program has put into a run.
#pragma once

#include "sim/world.h"

// Moves each for one tick, along its heading or its lane.
void move_actors(Simulation *simulation);
// Moves one that keeps to a lane. It stops where the lanes end.
void move_along_lane(const Map *map, Actor *actor, double seconds);
// Returns NULL for an id that is no actor's.
Actor *actor_with_id(const Simulation *simulation, uint32_t id);
