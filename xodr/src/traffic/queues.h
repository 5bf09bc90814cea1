// Keeps the cars on each link in order.
#pragma once

#include "traffic/traffic_state.h"

// Finds the slots that would be ahead of and behind a position.
void queue_find(const Traffic *traffic, uint32_t link, double position, uint32_t *ahead, uint32_t *behind);
void queue_insert(Traffic *traffic, uint32_t slot, uint32_t link, double position);
void queue_remove(Traffic *traffic, uint32_t slot);
