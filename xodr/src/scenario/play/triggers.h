// Gives conditions their edges and delays, and joins them into triggers.
#pragma once

#include "scenario/play/run.h"

// Makes the conditions forget their past. Of the transitions so far, they will see those of this tick.
void arm_trigger(Run *run, Range conditions);
// Call it once in every tick while the trigger is armed, so that it misses no edge.
bool is_triggered(Run *run, Range conditions);
// Lets the changes take effect whose delays are over.
void release_delayed(Run *run);
// Returns whether this entity helped to set off a trigger, when that was last evaluated.
bool has_triggered(const Run *run, Range conditions, uint32_t entity);
