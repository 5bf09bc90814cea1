// Drives the ego along a course: by pure pursuit, and by IDM for cars, pedestrians, bends, lights and the goal.
#pragma once

#include "sim/world.h"

// Sets the ego's controls for one tick.
void follow_course(Simulation *simulation);
