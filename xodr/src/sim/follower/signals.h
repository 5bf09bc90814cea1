// Stops the follower at lights and stop signs.
#pragma once

#include "sim/follower/outlook.h"

// `seconds` pass between two calls.
double pace_for_signals(Simulation *sim, const Outlook *outlook, double seconds);
