// Crossfall, <shape> and <crossSectionSurface>: height above the banked plane of the road.
#pragma once

#include "model/map.h"

double lateral_profile_height(const Map *map, const Road *road, double s, double t);
