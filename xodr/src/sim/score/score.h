// The judge of a run. The rest of the simulation uses only this header, and state.h.
#pragma once

#include "sim/world.h"

// Call it once the ego is in place.
void begin_score(Simulation *sim);
// Call it at the end of each tick of a run with an ego. The collisions from this index on began in that tick.
void score_tick(Simulation *sim, uint32_t first_collision);
// Counts completion afresh along these points, or along none. A finished run is judged again.
void score_route(Simulation *sim, const Vec3 *points, uint32_t count);
void free_score(Score *score);
