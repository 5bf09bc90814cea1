// Finds where on the network the ego and the program's actors are, so that traffic can brake and give way for them.
#pragma once

#include "traffic/state.h"

#define SIDE_ROOM 0.25 // A driver passes an outsider with at least this many metres to spare.

// Lists the blocks afresh.
void place_outsiders(Traffic *traffic);

#define FOR_BLOCKS(block, traffic, line) \
  for (const Block *(block) = block_at(traffic, (traffic)->first_blocks[line]); block; \
       (block) = block_at(traffic, (block)->next))

static inline const Block *block_at(const Traffic *traffic, uint32_t index) {
  return index == NONE ? NULL : &traffic->blocks.items[index];
}

static inline bool is_in_the_way(const Block *block, const Car *car) {
  return block->clearance < car->driver.half_width + SIDE_ROOM;
}

// Returns the nearest block on a line that is in the car's way and reaches beyond `at`, or NULL.
const Block *block_ahead(const Traffic *traffic, const Car *car, uint32_t line, double at);
