// Loads a map from a file, one chunk at a time, so that the file is never in memory as a whole.
#pragma once

#include <stdio.h>
#include <xodr/xodr.h>

// Returns a map for the caller to free, or prints why there is none and returns NULL.
static inline xodr_map *load_file(const char *path) {
  FILE *file = fopen(path, "rb");
  xodr_loader *loader = file ? xodr_loader_create(NULL) : NULL;
  xodr_error error = {.message = "It cannot be opened."};
  char chunk[1 << 16];
  for (size_t size = 1; loader && size;) {
    size = fread(chunk, 1, sizeof chunk, file);
    if (!xodr_loader_feed(loader, chunk, size)) break;
  }
  xodr_map *map = loader ? xodr_loader_finish(loader, &error) : NULL;
  if (!map) (void)fprintf(stderr, "%s: %s\n", path, error.message);
  if (file) (void)fclose(file);
  return map;
}
