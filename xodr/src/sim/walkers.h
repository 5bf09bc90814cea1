// Pedestrians among the traffic. Their ways come from outside; here they are let across the road, and cars stop for
// them.
#pragma once

#include "sim/traffic.h"

#define WALKER_RADIUS 0.25
#define FIRST_WALKER_ID 1000000000U // above all cars' ids

// As WALKER_STATES in web/sim/crowd.ts.
enum { WALKING, WAITING, CROSSING };

// All doubles, as WALKER in web/sim/crowd.ts.
typedef struct {
  Vec3 position, velocity;
  Vec2 kerb; // the far one, unless it is walking
  double heading, state;
} Walker;

typedef struct Walkers {
  Walker *items;
  uint32_t count, capacity;
} Walkers;

static inline Footprint walker_body(const Walker *walker) {
  return (Footprint){walker->position, {1, 0}, WALKER_RADIUS, WALKER_RADIUS};
}

// What drivers keep clear of: its body, or the rest of its way across.
Footprint walker_claim(const Walker *walker);
// Lets those cross who safely can, and tells each car where to stop. Call it a few times a second.
void walkers_meet_traffic(Walkers *walkers, Traffic *traffic);
void walkers_move(Walkers *walkers, double seconds);
