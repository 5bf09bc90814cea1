// Locates thousands of points at once.
#include <xodr/spatial.h>

#include "query/locate.h"

enum {
  BATCH_POINTS = 1 << 16, // Within a batch, a point's index fits in half a word.
  INDEX_MASK = BATCH_POINTS - 1
};

// Puts a zero between each two of the low 8 bits.
static inline uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 4) & 0x0F0FU;
  bits = (bits | bits << 2) & 0x3333U;
  return (bits | bits << 1) & 0x5555U;
}

// Each entry is a point's place on a Z-order curve over the map, in the high half, and its index in the low.
static void sort_by_place(const Map *map, const Vec3 *points, uint32_t count, uint32_t *order, uint32_t *spare) {
  Vec3 min = map->bounds.min, size = subtract(map->bounds.max, min);
  double scale = 255 / greater(greater(size.x, size.y), 1);
  for (uint32_t i = 0; i < count; i++) {
    double x = clamp((points[i].x - min.x) * scale, 0, 255), y = clamp((points[i].y - min.y) * scale, 0, 255);
    order[i] = (spread_bits((uint32_t)(int32_t)x) | spread_bits((uint32_t)(int32_t)y) << 1) << 16 | i;
  }
  for (int shift = 16; shift < 32; shift += 8) {
    uint32_t *from = shift == 16 ? order : spare, *to = shift == 16 ? spare : order, starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (int i = 0; i < 256; i++) starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
  }
}

typedef struct {
  const Vec3 *points;
  uint32_t *keys;
  double *s, *t;
  uint32_t count;
} Batch;

// Neighbours take the same paths through the index and the records, so in this order they find them in the cache.
// `order` has room for twice the batch's count.
static void locate_batch(const Map *map, xodr_query query, Batch batch, uint32_t *order) {
  sort_by_place(map, batch.points, batch.count, order, order + batch.count);
  for (uint32_t first = 0; first < batch.count; first += PACKET_POINTS) {
    // The points are scattered in memory. Fetching many in one loop lets their cache misses overlap.
    Vec3 near[PACKET_POINTS];
    xodr_match matches[PACKET_POINTS];
    uint32_t size = batch.count - first < PACKET_POINTS ? batch.count - first : PACKET_POINTS;
    for (uint32_t i = 0; i < size; i++) near[i] = batch.points[order[first + i] & INDEX_MASK];
    locate_packet(map, &query, near, size, matches);
    for (uint32_t i = 0; i < size; i++) {
      uint32_t index = order[first + i] & INDEX_MASK;
      batch.keys[index] = matches[i].key;
      batch.s[index] = matches[i].key ? matches[i].s : NAN;
      batch.t[index] = matches[i].key ? matches[i].t : NAN;
    }
  }
}

// NOLINTBEGIN(readability-non-const-parameter): the results are written through the batch
bool xodr_locate_many(const xodr_map *map, const xodr_query *filter, const xodr_point *points, uint32_t point_count,
                      uint32_t *keys, double *s, double *t, xodr_error *error) {
  error = CLEARED(error);
  uint32_t most = point_count < BATCH_POINTS ? point_count : BATCH_POINTS;
  uint32_t *order = calloc(2 * (size_t)most + 1, sizeof *order);
  if (!order) fail_out_of_memory(error);
  for (uint32_t done = 0; order && done < point_count;) {
    Batch batch = {points + done, keys + done, s + done, t + done,
                   point_count - done < most ? point_count - done : most};
    locate_batch(map, filter ? *filter : xodr_query_at(0, 0), batch, order);
    done += batch.count;
  }
  free(order);
  return !failed(error);
}
// NOLINTEND(readability-non-const-parameter)
