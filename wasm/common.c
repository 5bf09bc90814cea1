// The exports that every module has: room for arguments, the last error, and copying a map between instances.
#include "json.h"

Map *current_map;
xodr_error last_error;

// Room for arguments, valid until the next call. NULL when out of memory.
EXPORT(scratch) void *scratch(uint32_t size) {
  static ARRAY(double) room;
  last_error = (xodr_error){0};
  return RESERVE(&last_error, room, size / sizeof(double) + 1) ? room.items : NULL;
}

EXPORT(describeError) const char *describe_error(void) {
  json_begin();
  json("{'code':%s,'message':%s,'line':%u,'column':%u}", last_error.code, last_error.message, last_error.line,
       last_error.column);
  return json_end();
}

// The map's struct, then each of its arrays.
EXPORT(mapBlocks) const Block *map_blocks(void) {
#define COUNT_ARRAY(array) +1 // NOLINT(bugprone-macro-parentheses): one term of a sum
  static Block blocks[2 MAP_ARRAYS(COUNT_ARRAY)];
  Block *next = blocks;
  *next++ = (Block){current_map, sizeof *current_map};
#define LIST_ARRAY(array) *next++ = BLOCK_OF(current_map->array);
  MAP_ARRAYS(LIST_ARRAY)
  *next = LAST_BLOCK;
  return blocks;
}

// Takes another instance's struct, and allocates its arrays for JavaScript to fill. See mapBlocks.
EXPORT(adoptMap) bool adopt_map(const Map *original) {
  static Map copy;
  copy = *original;
  current_map = &copy;
#define ALLOCATE_ARRAY(array) \
  copy.array.capacity = copy.array.count; \
  copy.array.items = malloc(copy.array.count * sizeof *copy.array.items + 1); \
  if (!copy.array.items) fail_out_of_memory(&last_error);
  MAP_ARRAYS(ALLOCATE_ARRAY)
  return !failed(&last_error);
}
