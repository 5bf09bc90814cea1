// Exports that answer with numbers. Each result is a struct of doubles, valid until the next call.
#include "positions.h"
#include "query/batch.h"
#include "query/points.h"
#include "query/ray.h"

// Mirrors AddressFault in web/core/exports.ts.
enum { UNKNOWN_SECTION = -1, OUT_OF_RANGE = -2, UNKNOWN_LANE = -3 };

_Static_assert(sizeof(xodr_surface_point) == 6 * sizeof(double), "lanePoint and roadPoint in web/core/road-map.ts");

static xodr_surface_point point;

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

// Finds the best `wanted` positions. Gives their number, or -1 when out of memory.
EXPORT(locate)
int32_t locate(double x, double y, double z, double heading, double max_distance, uint32_t hint,
               const char *const *types, uint32_t type_count, uint32_t wanted) {
  static ARRAY(xodr_match) matches;
  xodr_query query = {x, y, z, heading, max_distance, hint, type_count, types};
  begin_positions();
  uint32_t count = 0, capacity = 0;
  while (count == capacity && capacity < wanted) {
    capacity = (uint32_t)lesser(16.0 * capacity + 32, wanted);
    if (!RESERVE(&last_error, matches, capacity)) return -1;
    count = xodr_locate(current_map, &query, matches.items, capacity);
  }
  return list_positions(matches.items, count);
}

// As locate_batch, with its scratch room after the points.
EXPORT(locateMany)
void locate_many(Vec3 *points, uint32_t count, double max_distance, uint32_t hint, const char *const *types,
                 uint32_t type_count) {
  xodr_query filter = {
      .heading = NAN, .max_distance = max_distance, .hint = hint, .type_count = type_count, .types = types};
  locate_batch(current_map, filter, points, count, (uint32_t *)(points + count));
}

_Static_assert(sizeof(Stance) == 6 * sizeof(double), "stances in web/core/locate.ts");

EXPORT(standMany) void stand_many(Stance *stances, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) stand_on_road(current_map, &stances[i]);
}

// Fills `positions` with one, or gives false.
EXPORT(rayMeetsLane) bool ray_meets(uint32_t key, double x, double y, double z, double dx, double dy, double dz) {
  xodr_match match;
  begin_positions();
  bool is_met =
      map_lane(current_map, key) && ray_meets_lane(current_map, key, (Vec3){x, y, z}, (Vec3){dx, dy, dz}, &match);
  return list_positions(&match, is_met) > 0;
}
