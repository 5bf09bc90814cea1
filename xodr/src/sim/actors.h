// The actors that a program has put into a run.
#pragma once

#include "sim/world.h"

// Moves each along its heading for one tick.
void move_actors(Simulation *simulation);
