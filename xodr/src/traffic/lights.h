// Runs the lights' cycles, and tells what each light shows.
#pragma once

#include "traffic/state.h"

void start_lights(Traffic *traffic);
void step_lights(Traffic *traffic);

// Returns the first light on the path that this kind must obey, or NULL. That one decides whether it may enter.
const Mark *first_light_on(const Network *network, const Path *path, xodr_actor_kind kind);
// Returns whether the lights let this kind take the path now.
bool has_green(const Traffic *traffic, const Path *path, xodr_actor_kind kind);
// Keeps a green light on for a car that is coming.
void extend_green(Traffic *traffic, uint32_t index);
// Counts one more car, or one fewer, that has a grant and has yet to pass this mark. It was let in at `entry_phase`.
void expect_at_light(Traffic *traffic, const Mark *mark, uint32_t entry_phase, int change);
// Returns whether a light for vehicles is red, and will stay so for long enough to set off across its lanes.
bool stops_vehicles(const Traffic *traffic, uint32_t signal);
