// Loads large maps sooner: on several threads, with a picture on the way, or from a compiled copy.
#ifndef XODR_LOADING_H
#define XODR_LOADING_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

// This is xodr_loader_feed on up to `threads` threads, the caller's included. More than 4 gain nothing, and are not
// started. Keys, diagnostics and errors are the same as from one. Give it the whole file, or chunks of many megabytes.
XODR_API bool xodr_loader_feed_with_threads(xodr_loader *loader, const void *bytes, size_t size, uint32_t threads);

// Gives the reference lines of the roads that have been read since the last call, coarsely and with a z of 0. A point
// that is NaN ends each line. It fails only when out of memory.
XODR_API bool xodr_loader_take_lines(xodr_loader *loader, xodr_points *out, xodr_error *error);

// ---- A compiled map is for a cache, and is no format: only the build that wrote it can open it. Key it by the file's
// content and the options, and never open one from a source that you do not trust.

// Returns the compiled map's size in bytes, and writes it if `room` has that capacity.
XODR_API size_t xodr_save_compiled(const xodr_map *map, void *room, size_t capacity);
// Returns a map for xodr_free, or NULL. It fails with "stale-cache" if the bytes are damaged or from another build.
XODR_API xodr_map *xodr_open_compiled(const void *bytes, size_t size, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
