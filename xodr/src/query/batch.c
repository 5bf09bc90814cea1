#include "query/batch.h"

// Each entry is a point's place on a Z-order curve over the map, in the high half, and its index in the low.
static void sort_by_place(const Map *map, const Vec3 *points, uint32_t count, uint32_t *order, uint32_t *spare) {
  Vec3 min = map->bounds.min, size = subtract(map->bounds.max, min);
  double scale = 255 / greater(greater(size.x, size.y), 1);
  for (uint32_t i = 0; i < count; i++) {
    double x = clamp((points[i].x - min.x) * scale, 0, 255), y = clamp((points[i].y - min.y) * scale, 0, 255);
    order[i] = z_order((uint32_t)x, (uint32_t)y) << 16 | i;
  }
  for (int shift = 16; shift < 32; shift += 8) {
    uint32_t *from = shift == 16 ? order : spare, *to = shift == 16 ? spare : order, starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (int i = 0; i < 256; i++) starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
  }
}

// Neighbours take the same paths through the index and the records, so in this order they find them in the cache.
void locate_batch(const Map *map, xodr_query filter, Vec3 *points, uint32_t count, uint32_t *scratch) {
  sort_by_place(map, points, count, scratch, scratch + count);
  for (uint32_t i = 0; i < count; i++) {
    Vec3 *point = &points[scratch[i] & 0xFFFF];
    filter.x = point->x;
    filter.y = point->y;
    filter.z = point->z;
    xodr_match match;
    *point = xodr_locate(map, &filter, &match, 1) ? (Vec3){match.key, match.s, match.t} : (Vec3){0, NAN, NAN};
  }
}
