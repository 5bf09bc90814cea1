// Works out where each kind of position is. Routes and trajectories are made of positions, and may hold further ones.
#pragma once

#include "scenario/play/run.h"

// A position that is not on the map is reported, and the nearest that is stands in for it.
Spot resolve_position(Run *run, uint32_t index);
// Returns a route's course, which is either the run's own or `spare`. The caller frees the items of that. The course is
// empty after a failure, which is reported.
const Course *course_of_route(Run *run, uint32_t index, Course *spare);
// Returns a trajectory's track, which is either the run's own or `spare`. The caller frees the items of that. A
// clothoid without a position starts at `start`, which may be NULL. The track is empty after a failure.
const Track *track_of_trajectory(Run *run, uint32_t index, const Spot *start, Track *spare);
