// Makes one smooth line of the path's pieces.
#pragma once

#include "guide/path.h"

// Sets the guide's `draft`, `length` and `frame`, and describes that frame. It is empty after a failure.
xodr_frenet build_frame(Guide *guide);
// Returns the true distance from the guide's `here` to a u of the path.
double distance_at(const Guide *guide, double u);
