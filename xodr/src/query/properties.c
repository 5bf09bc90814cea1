#include "query/properties.h"

#include "model/surface.h"
#include "model/vocabulary.h"
#include "query/points.h"
#include "query/speeds.h"

Range lane_border_marks(const Map *map, const Lane *lane, Side side) {
  const Section *section = lane_section(map, lane);
  uint32_t slot = (uint32_t)(lane - map->lanes.items) - section->lanes.first, border = side == RIGHT ? slot : slot + 1;
  if (border == section->centre) return section->marks;
  return map->lanes.items[section->lanes.first + (border < section->centre ? border : border - 1)].marks;
}

const RoadMark *lane_mark_at(const Map *map, const Lane *lane, Side side, double s) {
  Range marks = lane_border_marks(map, lane, side);
  uint32_t index = FIND_RECORD(map->marks, marks, s);
  return index == NONE ? NULL : &map->marks.items[index];
}

// Returns the last records at or before `s`, of which there are several if they start together.
static Range records_in_force(const void *items, size_t item_size, Range range, double s) {
  uint32_t last = records_find(items, item_size, range, s);
  if (last == NONE) return (Range){0};
  double start = *(const double *)((const char *)items + last * item_size);
  uint32_t before = records_find(items, item_size, range, nextafter(start, -INFINITY));
  uint32_t first = before == NONE ? range.first : before + 1;
  return (Range){first, last + 1 - first};
}

Range lane_access_at(const Map *map, const Lane *lane, double s) {
  return records_in_force(map->accesses.items, sizeof(LaneAccess), lane->accesses, s);
}

// ---- The public API

// Returns NULL for an unknown key, or an s outside the lane. Otherwise it moves `s` to where the lane's records apply.
static const Lane *lane_with_records_at(const Map *map, uint32_t key, double *s) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return NULL;
  const Section *section = lane_section(map, lane);
  if (!within(*s, section->s, section->end)) return NULL;
  *s = section_clamp(section, *s);
  return lane;
}

xodr_road_mark describe_mark(const Map *map, const RoadMark *mark) {
  if (!mark) return (xodr_road_mark){.width = NAN, .height = NAN};
  return (xodr_road_mark){
      .type = MARK_TYPES[mark->type],
      .color = MARK_COLORS[mark->color],
      .is_bold = mark->is_bold,
      .width = mark->width > 0 ? mark->width : NAN,
      .lane_change = mark->lane_change,
      .height = mark->height > 0 ? mark->height : NAN,
      .material = map_text(map, mark->material),
  };
}

bool xodr_get_lane_properties(const xodr_map *map, uint32_t key, double s, const xodr_traveller *traveller,
                              xodr_lane_properties *out) {
  const Lane *lane = lane_with_records_at(map, key, &s);
  xodr_traveller who = traveller ? *traveller : (xodr_traveller){0};
  if (!lane || (uint32_t)who.vehicle > XODR_VEHICLE_BICYCLE) return false;
  Way way = 2 * (key - 1) + ((lane->direction ? lane->direction : who.direction) < 0);
  SpeedLimit limit = way_speed_limit(map, way, s, who.vehicle);
  const Section *section = lane_section(map, lane);
  const RoadType *type = road_type_at(map, section_road(map, section), s);
  uint32_t index = FIND_RECORD(map->materials, lane->materials, s);
  LaneMaterial material = index == NONE ? (LaneMaterial){0, NAN, NAN} : map->materials.items[index];
  *out = (xodr_lane_properties){
      .speed_limit = limit.max,
      .speed_limit_source = limit.source,
      .road_type = map_text(map, type ? type->type : 0),
      .country = map_text(map, type ? type->country : 0),
      .left_mark = describe_mark(map, lane_mark_at(map, lane, LEFT, s)),
      .right_mark = describe_mark(map, lane_mark_at(map, lane, RIGHT, s)),
      .speed_signal = limit.signal,
      .minimum_speed = post_speed(map, post_in_force(map, way, s, SPEED_MINIMUM, 1U << who.vehicle), SPEED_MINIMUM),
      .advisory_speed = post_speed(map, post_in_force(map, way, s, SPEED_ADVISORY, 1U << who.vehicle), SPEED_ADVISORY),
      .surface = map_text(map, material.surface),
      .friction = material.friction,
      .roughness = material.roughness,
      .advisory = lane->advisory,
      .has_road_works = lane->has_road_works,
      .has_dynamic_type = lane->has_dynamic_type,
      .has_dynamic_direction = lane->has_dynamic_direction,
      .is_temporary = section->is_temporary,
  };
  return true;
}

const char *xodr_lane_rule(const xodr_map *map, uint32_t key, double s, uint32_t index) {
  const Lane *lane = lane_with_records_at(map, key, &s);
  Range rules = lane ? records_in_force(map->lane_rules.items, sizeof(LaneRule), lane->lane_rules, s) : (Range){0};
  return index < rules.count ? map_text(map, map->lane_rules.items[rules.first + index].value) : NULL;
}

bool xodr_get_access_rule(const xodr_map *map, uint32_t key, double s, uint32_t index, xodr_access_rule *out) {
  const Lane *lane = lane_with_records_at(map, key, &s);
  Range rules = lane ? lane_access_at(map, lane, s) : (Range){0};
  if (index >= rules.count) return false;
  const LaneAccess *rule = &map->accesses.items[rules.first + index];
  *out = (xodr_access_rule){.allows = rule->allows, .restriction = map_text(map, rule->restriction)};
  return true;
}
