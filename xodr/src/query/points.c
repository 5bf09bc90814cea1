#include "query/points.h"

#include "model/surface.h"

static const Road *find_road(const Map *map, const char *id) {
  uint32_t index = map_find(map, ID_ROAD, text_find(&map->texts, slice_of(id)));
  return index == NONE ? NULL : &map->roads.items[index];
}

uint32_t xodr_lane_count(const xodr_map *map) { return map->lanes.count; }

bool xodr_get_lane(const xodr_map *map, uint32_t key, xodr_lane *out) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return false;
  const Section *section = lane_section(map, lane);
  const Road *road = section_road(map, section);
  *out = (xodr_lane){
      .road = map_text(map, road->id),
      .type = map_text(map, lane->type),
      .section = lane->section - road->sections.first,
      .id = lane->id,
      .direction = lane->direction,
      .s_start = section->s,
      .s_end = section->end,
      .successors = lane->successors.count ? &map->edges.items[lane->successors.first] : NULL,
      .predecessors = lane->predecessors.count ? &map->edges.items[lane->predecessors.first] : NULL,
      .successor_count = lane->successors.count,
      .predecessor_count = lane->predecessors.count,
  };
  return true;
}

uint32_t xodr_lane_key(const xodr_map *map, const char *road_id, int32_t lane, double s) {
  const Road *road = find_road(map, road_id);
  return road && within(s, 0, road->length) ? section_lane_key(map, road_section_at(map, road, s), lane) : 0;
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

bool road_point(const Map *map, const Road *road, double s, double t, xodr_surface_point *out) {
  if (!within(s, 0, road->length)) return false;
  Frame frame;
  frame_at(map, road, section_clamp(road_section_at(map, road, s), s), &frame);
  double rest = greater(lesser(s, road->length) - frame.s, 0);
  *out =
      (xodr_surface_point){moved(road_surface(map, road, s, t), (Vec3){frame.direction.x, frame.direction.y, 0}, rest),
                           frame_heading(&frame), t, 0};
  return true;
}

bool xodr_road_point(const xodr_map *map, const char *road_id, double s, double t, xodr_surface_point *out) {
  const Road *road = find_road(map, road_id);
  return road && road_point(map, road, s, t, out);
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
