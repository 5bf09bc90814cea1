// Writes a map's blocks as one run of bytes, and reads them back if they are whole and from this build.
#include <string.h>
#include <xodr/loading.h>
#include <xodr/unstable/copy.h>

#include "base/array.h"

// CMake generates this fingerprint of the library's sources, its compiler and libxml2.
extern const char XODR_BUILD[];

// The blocks follow this, in their order and with no gaps.
typedef struct {
  uint64_t checksum; // It covers the build's fingerprint, and then each block.
  uint64_t first_size;
} Head;

// Each step maps sums one to one, so damage to any one word always shows. It is no defence against forgery.
static uint64_t summed(uint64_t sum, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof sum) {
    uint64_t word = 0;
    if (size - at >= sizeof word) memcpy(&word, (const char *)bytes + at, sizeof word);
    else memcpy(&word, (const char *)bytes + at, size - at);
    sum = (sum ^ word) * 0x9E3779B97F4A7C15ULL;
    sum ^= sum >> 29;
  }
  return sum;
}

static uint64_t checksum_of(const uint8_t *blocks, size_t size, uint64_t first_size) {
  return summed(summed(first_size, XODR_BUILD, strlen(XODR_BUILD)), blocks, size);
}

size_t xodr_save_compiled(const xodr_map *map, void *room, size_t capacity) {
  xodr_map *source = (xodr_map *)map; // Its blocks are only read.
  xodr_block block;
  size_t size = sizeof(Head);
  for (uint32_t i = 0; xodr_get_map_block(source, i, &block); i++) size += block.size;
  if (!room || size > capacity) return size;
  Head head = {0};
  uint8_t *blocks = (uint8_t *)room + sizeof head, *at = blocks;
  for (uint32_t i = 0; xodr_get_map_block(source, i, &block); i++, at += block.size) {
    if (block.size) memcpy(at, block.start, block.size);
    if (!i) head.first_size = block.size;
  }
  head.checksum = checksum_of(blocks, size - sizeof head, head.first_size);
  memcpy(room, &head, sizeof head);
  return size;
}

xodr_map *xodr_open_compiled(const void *bytes, size_t size, xodr_error *error) {
  error = CLEARED(error);
  Head head = {0};
  if (size > sizeof head) memcpy(&head, bytes, sizeof head);
  if (size <= sizeof head ||
      head.checksum != checksum_of((const uint8_t *)bytes + sizeof head, size - sizeof head, head.first_size)) {
    fail(error, "stale-cache", 0, "The compiled map is damaged, or comes from another build. Load its file again.");
    return NULL;
  }
  const uint8_t *at = (const uint8_t *)bytes + sizeof head;
  xodr_map *map = xodr_map_from_block(at, (uint32_t)head.first_size, error);
  xodr_block block;
  at += head.first_size;
  for (uint32_t i = 1; map && xodr_get_map_block(map, i, &block); i++, at += block.size)
    memcpy(block.start, at, block.size);
  return map;
}
