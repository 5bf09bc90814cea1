// Exports that make the map from XML.
#include "boundary.h"

static xodr_loader *loader;

EXPORT(loadBegin)
bool load_begin(double bytes, double nesting, double road_length, double network_length, double repeats,
                double triangles, bool temporary_layer) {
  loader = xodr_loader_create(
      &(xodr_options){{bytes, nesting, road_length, network_length, repeats, triangles}, temporary_layer});
  if (!loader) fail_out_of_memory(&last_error);
  return loader != NULL;
}

EXPORT(loadFeed) bool load_feed(const char *bytes, uint32_t size) { return xodr_loader_feed(loader, bytes, size); }

EXPORT(loadFinish) bool load_finish(void) {
  current_map = xodr_loader_finish(loader, &last_error);
  loader = NULL;
  return current_map != NULL;
}
