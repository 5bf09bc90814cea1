// Finds all the places where one signal or object applies.
#pragma once

#include "model/map.h"

// Chains the uses of each signal and object, in the map's order. It needs their targets to be resolved.
void chain_uses(Map *map);

// Loops over the uses in one such chain.
#define FOR_USES(use, uses, first) \
  for (const Use *(use) = use_at((uses).items, first); use; (use) = use_at((uses).items, (use)->next))

static inline const Use *use_at(const Use *uses, uint32_t index) { return index == NONE ? NULL : &uses[index]; }

// Returns the signal with this key, or fails with "unknown-signal" and returns NULL.
const Signal *require_signal(const Map *map, xodr_error *error, uint32_t key);

// Describes one of the references with which a junction or a controller names what it controls.
bool describe_control(const Map *map, Range controls, uint32_t index, xodr_controlled *out);
