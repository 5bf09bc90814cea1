// Judges how the ego passes the stop lines of lights and stop signs.
#pragma once

#include "sim/world.h"

void judge_stop_lines(Simulation *sim);
// Whether a vehicle that enters a junction with this pose has only red lights there.
bool enters_on_red(const Simulation *sim, Vec3 place, Vec2 direction);
