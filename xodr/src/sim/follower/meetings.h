// Decides who goes first where another vehicle's way will cross or join the ego's.
//
// The ego goes on if it will be through well before the other comes, or will come after that has gone. It wants a long
// lead where it must give way, and a short one where the other must but is coming anyway. It never waits for someone
// who stands, or whose way it is in already, so two cannot wait for each other.
#pragma once

#include "sim/follower/outlook.h"

double pace_for_meetings(Simulation *sim, const Outlook *outlook);
