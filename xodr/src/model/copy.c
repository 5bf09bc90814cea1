// Lays a map open as blocks of bytes, and makes room for a copy of them.
#include <string.h>
#include <xodr/unstable/copy.h>

#include "model/map.h"

// Every ARRAY has this shape, whatever its items are.
typedef ARRAY(uint8_t) AnyArray;

// Where each of the map's arrays is, and how large its items are.
#define DESCRIBE_ARRAY(array) {offsetof(Map, array), sizeof *((Map *)NULL)->array.items},
static const struct { uint16_t offset, item_size; } ARRAYS[] = {MAP_ARRAYS(DESCRIBE_ARRAY)};

static AnyArray array_at(const Map *map, size_t index) {
  AnyArray array;
  memcpy(&array, (const char *)map + ARRAYS[index].offset, sizeof array);
  return array;
}

bool xodr_get_map_block(xodr_map *map, uint32_t index, xodr_block *out) {
  if (index > LENGTH_OF(ARRAYS)) return false;
  if (index == 0) {
    *out = (xodr_block){(uint8_t *)map, sizeof *map};
    return true;
  }
  AnyArray array = array_at(map, index - 1);
  *out = (xodr_block){array.items, array.count * ARRAYS[index - 1].item_size};
  return true;
}

xodr_map *xodr_map_from_block(const uint8_t *bytes, uint32_t byte_count, xodr_error *error) {
  error = CLEARED(error);
  if (!require(error, byte_count == sizeof(Map), "The map comes from another version of Laneway.")) return NULL;
  Map *map = malloc(sizeof *map);
  if (!map) {
    fail_out_of_memory(error);
    return NULL;
  }
  memcpy(map, bytes, sizeof *map);
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
    AnyArray array = array_at(map, i);
    array.capacity = array.count;
    // The extra byte keeps an empty array from looking like a lack of memory.
    array.items = malloc((size_t)array.count * ARRAYS[i].item_size + 1);
    if (!array.items) fail_out_of_memory(error);
    memcpy((char *)map + ARRAYS[i].offset, &array, sizeof array);
  }
  if (!failed(error)) return map;
  xodr_free(map);
  return NULL;
}
