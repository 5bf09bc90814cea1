// Draws the vehicles and their drivers.
#pragma once

#include "traffic/state.h"

Driver draw_driver(Random *random, xodr_actor_kind kind);
