// Works out what the signs and the shape of the roads mean for traffic. Each step runs once, at the end of a load.
#pragma once

#include "model/map.h"

// Repairs validities that name the wrong side, and reports each signal that still governs no lane.
void check_addressing(Map *map, Reporter *reporter);
// Turns each signal that cannot be read from the lanes that it governs.
void face_traffic(Map *map, Reporter *reporter);
// Gives an arrow whose code and name say no direction that of the painted object at its place.
void point_arrows(Map *map);
// Fills the map's `speed_posts`.
void post_speeds(Map *map, xodr_error *error);
// Fills the map's `roundabouts`, and marks their roads and junctions.
void find_roundabouts(Map *map, xodr_error *error);
