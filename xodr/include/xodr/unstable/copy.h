// Copies a map, or a live matcher, as plain bytes. A wasm instance cannot see another's memory, so each needs a copy.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "../match.h"

// A run of bytes that belongs to a map.
typedef struct {
  uint8_t *start;
  uint32_t size;
} xodr_block;

// Gives one of the blocks that make up a map. The first describes the others.
bool xodr_get_map_block(xodr_map *map, uint32_t index, xodr_block *out);
// Takes the first block of a map from the same build, and returns a map whose other blocks the caller must fill. Free
// it with xodr_free. Returns NULL when out of memory.
xodr_map *xodr_map_from_block(const uint8_t *bytes, uint32_t byte_count, xodr_error *error);

// A matcher owns no other memory, so this many bytes of it may be put aside, and brought back at any address.
uint32_t xodr_matcher_size(void);
