// What the exports share. One wasm instance holds one map, so the state is global.
// web/core/exports.ts declares the same functions for TypeScript.
#pragma once

#include "model/map.h"

#ifdef __EMSCRIPTEN__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

extern Map *current_map;
extern xodr_error last_error;

// A run of bytes for JavaScript to copy. Lists of them end with a NULL `start` and a size of -1.
typedef struct {
  const void *start;
  int32_t size;
} Block;

#define BLOCK_OF(array) ((Block){(array).items, (int32_t)((array).count * sizeof *(array).items)})
#define LAST_BLOCK ((Block){NULL, -1})

#ifdef __EMSCRIPTEN__
_Static_assert(sizeof(Block) == 8, "readBlocks in instance.ts reads pairs of 32-bit numbers");
#endif
