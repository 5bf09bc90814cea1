// Ties a run to a simulation, which has the driven entity as its ego, the others as actors, and the background traffic.
#pragma once

#include "scenario/play/run.h"

// Starts the simulation after the Init, if the run needs one.
void start_world(Run *run);
// Brings the simulation up to date with the entities and the environment.
void update_world(Run *run);
// Stops a body's actions in the domains that its driver has.
void hand_over(Run *run, Body *body);
// Both take over what the simulation has made of the driver's controls in this tick.
void take_speed_from_driver(const Run *run, Body *body);
void take_pose_from_driver(Run *run, Body *body);
