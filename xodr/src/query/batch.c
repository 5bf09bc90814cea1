#include "query/batch.h"

#include "model/surface.h"

#define STANCE_REACH 50.0 // metres
#define MAX_HOVER 1.5 // what is further above or below the road does not lean with it
enum { GATHERED = 64 };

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

// Neighbours take the same paths through the index and the records, so in this order they find them in the cache.
void locate_batch(const Map *map, xodr_query filter, Vec3 *points, uint32_t count, uint32_t *scratch) {
  sort_by_place(map, points, count, scratch, scratch + count);
  for (uint32_t first = 0; first < count; first += GATHERED) {
    // The points are scattered in memory. Fetching many in one loop lets their cache misses overlap.
    Vec3 near[GATHERED];
    uint32_t size = count - first < GATHERED ? count - first : GATHERED;
    for (uint32_t i = 0; i < size; i++) near[i] = points[scratch[first + i] & 0xFFFF];
    for (uint32_t i = 0; i < size; i++) {
      filter.x = near[i].x;
      filter.y = near[i].y;
      filter.z = near[i].z;
      xodr_match match;
      bool is_found = xodr_locate(map, &filter, &match, 1);
      points[scratch[first + i] & 0xFFFF] = is_found ? (Vec3){match.key, match.s, match.t} : (Vec3){0, NAN, NAN};
    }
  }
}

void stand_on_road(const Map *map, Stance *stance) {
  Vec3 *at = &stance->position;
  xodr_query query = {.x = at->x, .y = at->y, .z = at->z, .heading = NAN, .max_distance = STANCE_REACH};
  xodr_match match;
  double height = 0, heading = 0;
  stance->slope = (Vec2){0, 0};
  if (xodr_locate(map, &query, &match, 1)) {
    const Lane *lane = map_lane(map, match.key);
    CrossSection cross;
    cross_section_at(map, lane_section(map, lane), match.s, &cross);
    uint32_t slot = match.key - 1 - cross.section->lanes.first;
    double t = match.distance > 0 ? lane_middle(&cross, slot) : match.t;
    Vec3 up = lane_normal(map, &cross, slot, t);
    height = lane_surface(map, &cross, slot, t).z;
    if (isnan(stance->heading)) heading = lane_heading(map, &cross, slot, t) + (lane->direction < 0 ? PI : 0);
    if (match.distance == 0 && up.z > 0.2 && !(fabs(at->z - height) > MAX_HOVER))
      stance->slope = (Vec2){-up.x / up.z, -up.y / up.z};
  }
  if (isnan(at->z)) at->z = height;
  if (isnan(stance->heading)) stance->heading = wrap_angle(heading);
}
