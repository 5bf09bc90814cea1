#include "query/points.h"

#include "model/surface.h"

bool require_lane(const Map *map, xodr_error *error, uint32_t key) {
  if (!map_lane(map, key)) fail(error, "unknown-lane", 0, "The map has no lane with the key %u.", key);
  return !failed(error);
}

bool require_place(const Map *map, xodr_error *error, const xodr_lane_place *place) {
  if (!require_lane(map, error, place->key)) return false;
  const Section *section = lane_section(map, map_lane(map, place->key));
  if (!within(place->s, section->s, section->end)) {
    fail(error, "out-of-range", 0, "s = %g is outside the lane with the key %u, which runs from %g to %g.", place->s,
         place->key, section->s, section->end);
  }
  return require(error, isfinite(place->offset), "The offset must be finite.");
}

bool xodr_lane_point(const xodr_map *map, uint32_t key, double s, double offset, xodr_surface_point *out) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return false;
  const Section *section = lane_section(map, lane);
  if (!within(s, section->s, section->end)) return false;
  CrossSection cross;
  cross_section_at(map, section, s, &cross);
  uint32_t slot = key - 1 - section->lanes.first;
  double t = lane_middle(&cross, slot) + offset, heading = lane_heading(map, &cross, slot, t);
  *out = (xodr_surface_point){lane_surface(map, &cross, slot, t),
                              wrap_angle(lane->direction < 0 ? heading + PI : heading), t, lane_width(&cross, slot)};
  // The records were read just before the section's end; the position is at it.
  double rest = lesser(s, section->end) - cross.frame.s;
  if (rest > 0) out->position = moved(out->position, (Vec3){cross.frame.direction.x, cross.frame.direction.y, 0}, rest);
  return true;
}

bool xodr_get_road_point(const xodr_map *map, uint32_t road, double s, double t, xodr_surface_point *out) {
  if (road >= map->roads.count) return false;
  const Road *own = &map->roads.items[road];
  if (!within(s, 0, own->length)) return false;
  Frame frame;
  frame_at(map, own, section_clamp(road_section_at(map, own, s), s), &frame);
  double rest = greater(lesser(s, own->length) - frame.s, 0);
  *out =
      (xodr_surface_point){moved(road_surface(map, own, s, t), (Vec3){frame.direction.x, frame.direction.y, 0}, rest),
                           frame_heading(&frame), t, 0};
  return true;
}

bool xodr_road_point(const xodr_map *map, const char *road_id, double s, double t, xodr_surface_point *out) {
  return xodr_get_road_point(map, map_find_id(map, ID_ROAD, road_id), s, t, out);
}

Vec3 place_position(const Map *map, Place place) {
  uint32_t index = map_find(map, ID_ROAD, place.road);
  if (index == NONE) return (Vec3){NAN, NAN, NAN};
  const Road *road = &map->roads.items[index];
  return road_surface(map, road, clamp(place.s, 0, road->length), place.t);
}

uint32_t xodr_diagnostic_count(const xodr_map *map) { return map->diagnostics.count; }

bool xodr_get_diagnostic(const xodr_map *map, uint32_t index, xodr_diagnostic *out) {
  if (index >= map->diagnostics.count) return false;
  const Diagnostic *found = &map->diagnostics.items[index];
  *out = (xodr_diagnostic){
      .severity = diagnostic_severity(found->code),
      .code = diagnostic_name(found->code),
      .message = map_text(map, found->message),
      .road = found->place.road ? map_text(map, found->place.road) : NULL,
      .line = found->place.line,
      .count = found->count,
      .position = place_position(map, found->place),
  };
  return true;
}
