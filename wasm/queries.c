// Exports that answer with numbers. Each result is a struct of doubles, valid until the next call.
#include "boundary.h"
#include "query/points.h"
#include "query/ray.h"

// Mirrors AddressFault in web/core/exports.ts.
enum { UNKNOWN_SECTION = -1, OUT_OF_RANGE = -2, UNKNOWN_LANE = -3 };

typedef struct {
  double key, road, section, lane, s, t, offset, lateral, distance;
  Vec3 position;
} Position;

_Static_assert(sizeof(Position) == 12 * sizeof(double), "readPosition in web/core/engine.ts");
_Static_assert(sizeof(xodr_surface_point) == 6 * sizeof(double), "lanePoint and roadPoint in web/core/road-map.ts");

static ARRAY(Position) positions;
static xodr_surface_point point;

EXPORT(positions) const Position *last_positions(void) { return positions.items; }

// `section` is -1 for the one that holds s. Gives the key, or a fault.
EXPORT(laneKey) int32_t lane_key(uint32_t road_index, int32_t section_index, int32_t lane, double s) {
  const Road *road = &current_map->roads.items[road_index];
  if (section_index >= (int32_t)road->sections.count) return UNKNOWN_SECTION;
  const Section *section = section_index < 0
                               ? road_section_at(current_map, road, s)
                               : &current_map->sections.items[road->sections.first + (uint32_t)section_index];
  if (!within(s, section->s, section->end)) return OUT_OF_RANGE;
  uint32_t key = section_lane_key(current_map, section, lane);
  return key ? (int32_t)key : UNKNOWN_LANE;
}

EXPORT(lanePoint) const xodr_surface_point *lane_point(uint32_t key, double s, double offset) {
  return xodr_lane_point(current_map, key, s, offset, &point) ? &point : NULL;
}

EXPORT(roadPoint) const xodr_surface_point *road_point_by_index(uint32_t road, double s, double t) {
  return road_point(current_map, &current_map->roads.items[road], s, t, &point) ? &point : NULL;
}

static void add_position(const xodr_match *match) {
  const Lane *lane = map_lane(current_map, match->key);
  const Section *section = lane_section(current_map, lane);
  uint32_t section_index = lane->section - section_road(current_map, section)->sections.first;
  double lateral = lane->direction < 0 ? 0 - match->offset : match->offset;
  PUSH(&last_error, positions,
       (Position){match->key, section->road, section_index, lane->id, match->s, match->t, match->offset, lateral,
                  match->distance, match->position});
}

// Fills `positions`, and gives their number, or -1 when out of memory.
EXPORT(locate)
int32_t locate(double x, double y, double z, double heading, double max_distance, uint32_t hint,
               const char *const *types, uint32_t type_count, bool wants_all) {
  static ARRAY(xodr_match) matches;
  xodr_query query = {x, y, z, heading, max_distance, hint, type_count, types};
  last_error.code = NULL;
  uint32_t count = 0;
  for (uint32_t capacity = wants_all ? 32 : 1; RESERVE(&last_error, matches, capacity); capacity *= 16) {
    count = xodr_locate(current_map, &query, matches.items, capacity);
    if (count < capacity || !wants_all) break;
  }
  positions.count = 0;
  for (uint32_t i = 0; i < count; i++) add_position(&matches.items[i]);
  return failed(&last_error) ? -1 : (int32_t)count;
}

// Replaces each x, y, z by key, s, t.
EXPORT(locateMany)
void locate_many(Vec3 *points, uint32_t count, double max_distance, uint32_t hint, const char *const *types,
                 uint32_t type_count) {
  for (Vec3 *at = points; at < points + count; at++) {
    xodr_match match;
    bool is_found = xodr_locate(
        current_map, &(xodr_query){at->x, at->y, at->z, NAN, max_distance, hint, type_count, types}, &match, 1);
    *at = is_found ? (Vec3){match.key, match.s, match.t} : (Vec3){0, NAN, NAN};
  }
}

// Fills `positions` with one, or gives false.
EXPORT(rayMeetsLane) bool ray_meets(uint32_t key, double x, double y, double z, double dx, double dy, double dz) {
  xodr_match match;
  positions.count = 0;
  if (map_lane(current_map, key) && ray_meets_lane(current_map, key, (Vec3){x, y, z}, (Vec3){dx, dy, dz}, &match))
    add_position(&match);
  return positions.count > 0;
}
