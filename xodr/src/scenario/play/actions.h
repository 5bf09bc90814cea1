// Starts actions, and moves the entities by them.
#pragma once

#include "scenario/play/run.h"

// Starts an action for one entity, which is NONE for a global action. `element` is NONE in the Init. If the action
// takes time, that counts as pending for the element. It stops whatever action it takes the place of.
void start_action(Run *run, uint32_t index, uint32_t entity, uint32_t element);
// Runs one tick of every entity's tasks, or of the default controller.
void move_entities(Run *run);
// Works out a body's velocity and timers at the end of a tick.
void measure_motion(Run *run, Body *body);

// Carries out an action that takes no time. `body` is NULL for a global one.
void act_at_once(Run *run, const Action *action, Body *body);
// Hitches a trailer to a body, or with NONE leaves behind the one that it has.
void hitch_trailer(Run *run, Body *body, uint32_t trailer);
// Moves the trailers of a body after it. With `is_straight` they stand in line with it.
void pull_trailers(Run *run, const Body *body, bool is_straight);
// Carries out the Init.
void play_init(Run *run);
