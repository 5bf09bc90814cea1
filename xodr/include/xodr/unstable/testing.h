// Lets tests check the engine against a slower way to the same answer.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../route.h"

// An exhaustive router searches without its heuristic, as Dijkstra's algorithm does, and must find the same costs.
void xodr_router_set_exhaustive(xodr_router *router, bool is_exhaustive);
