// Turns a collision into an event, and decides who was at fault.
#pragma once

#include "sim/world.h"

// The collision must have begun in this tick.
void judge_collision(Simulation *sim, const xodr_collision *collision);
