#include "sim/digest.h"

#include <string.h>

#define MIXER 0x9E3779B97F4A7C15ULL // This odd number spreads each bit over the higher ones.

// Each step can be undone, so a change to one word always changes the result.
void digest(uint64_t *sum, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof *sum) {
    uint64_t word = 0;
    if (size - at >= sizeof word) memcpy(&word, (const char *)bytes + at, sizeof word);
    else memcpy(&word, (const char *)bytes + at, size - at);
    *sum = (*sum ^ word) * MIXER;
    *sum ^= *sum >> 32;
  }
}

#define DIGEST_EACH(sum, array, ...) \
  FOR_RANGE(i, SINCE(array, 0)) DIGEST_NUMBERS(sum, __VA_ARGS__)

void digest_map(uint64_t *sum, const Map *map) {
  const Lane *lanes = map->lanes.items;
  const Signal *signals = map->signals.items;
  const Object *objects = map->objects.items;
  digest(sum, &map->bounds, sizeof map->bounds);
  DIGEST_EACH(sum, map->lanes, lanes[i].length, lanes[i].use, lanes[i].direction, lanes[i].ends[START].x,
              lanes[i].ends[START].y, lanes[i].ends[END].x, lanes[i].ends[END].y, lanes[i].accesses.count);
  DIGEST_EACH(sum, map->passages, map->passages.items[i].from, map->passages.items[i].to);
  DIGEST_EACH(sum, map->marks, map->marks.items[i].s, map->marks.items[i].lane_change);
  DIGEST_EACH(sum, map->speeds, map->speeds.items[i].s, or_else(map->speeds.items[i].max, 0));
  DIGEST_EACH(sum, map->road_types, map->road_types.items[i].s, or_else(map->road_types.items[i].max_speed, 0));
  DIGEST_EACH(sum, map->signals, signals[i].road, signals[i].s, signals[i].meaning, or_else(signals[i].value, 0));
  DIGEST_EACH(sum, map->objects, objects[i].road, objects[i].s, objects[i].t, objects[i].kind);
  DIGEST_NUMBERS(sum, map->priorities.count, map->controllers.count, map->signal_uses.count);
}
