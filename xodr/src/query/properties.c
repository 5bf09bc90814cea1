#include "query/properties.h"

#include "model/surface.h"
#include "model/vocabulary.h"
#include "query/points.h"

bool validities_cover(const Map *map, Range validities, int32_t lane_id) {
  FOR_RANGE(i, validities) {
    if (map->validities.items[i].from <= lane_id && lane_id <= map->validities.items[i].to) return true;
  }
  return !validities.count;
}

// RoadRunner may give a reference the orientation that the sign has on its own road. The lanes that it names then
// decide.
static bool names_only_oncoming(const Map *map, const Use *use, const Section *section) {
  if (!use->is_reference || !use->validities.count) return false;
  FOR_RANGE(i, use->validities) {
    if ((map->validities.items[i].from > 0) != (map->validities.items[i].to >= 0)) return false;
  }
  FOR_RANGE(i, section->lanes) {
    const Lane *lane = &map->lanes.items[i];
    if (use->orientation * lane->direction >= 0 && validities_cover(map, use->validities, lane->id)) return false;
  }
  return true;
}

bool signal_use_governs(const Map *map, const Use *use, const Lane *lane) {
  if (use->target == NONE) return false;
  Validity only = use->validities.count == 1 ? map->validities.items[use->validities.first] : (Validity){-1, 1};
  // RoadRunner writes 0..0 on a signal, and names the lanes on its references.
  bool names_no_lane = only.from == 0 && only.to == 0;
  if (names_no_lane && (use->is_reference || map->signals.items[use->target].is_referred_to)) return false;
  if (use->orientation * lane->direction < 0 && !names_only_oncoming(map, use, lane_section(map, lane))) return false;
  return names_no_lane || validities_cover(map, use->validities, lane->id);
}

bool signal_use_addresses(const Map *map, const Use *use, const Lane *lane) {
  bool is_named = use->validities.count && validities_cover(map, use->validities, lane->id);
  return signal_use_governs(map, use, lane) && (is_named || lane->use <= USE_BIKING);
}

const RoadType *road_type_at(const Map *map, const Road *road, double s) {
  uint32_t index = FIND_RECORD(map->road_types, road->road_types, s);
  return index == NONE ? NULL : &map->road_types.items[index];
}

// The limit on the last sign that traffic has passed; NaN if there is none, or if that sign ends a limit.
static double posted_limit(const Map *map, const Lane *lane, const Road *road, double s) {
  for (uint32_t step = 0; step < road->signal_uses.count; step++) {
    bool against = lane->direction < 0;
    const Use *use =
        &map->signal_uses.items[against ? road->signal_uses.first + step : range_end(road->signal_uses) - 1 - step];
    if ((against ? use->s < s : use->s > s) || !signal_use_governs(map, use, lane)) continue;
    const Signal *signal = &map->signals.items[use->target];
    if (signal->is_invalidated) continue;
    if (!isnan(signal->speed_limit) || signal->kind == XODR_SIGNAL_SPEED_LIMIT_END) return signal->speed_limit;
  }
  return NAN;
}

SpeedLimit lane_speed_limit(const Map *map, const Lane *lane, double s) {
  const Road *road = section_road(map, lane_section(map, lane));
  double posted = posted_limit(map, lane, road, s);
  if (!isnan(posted)) return (SpeedLimit){posted, XODR_SPEED_SOURCE_SIGNAL};
  uint32_t own = FIND_RECORD(map->speeds, lane->speeds, s);
  if (own != NONE && !isnan(map->speeds.items[own].max))
    return (SpeedLimit){map->speeds.items[own].max, XODR_SPEED_SOURCE_LANE};
  const RoadType *type = road_type_at(map, road, s);
  return type && !isnan(type->max_speed) ? (SpeedLimit){type->max_speed, XODR_SPEED_SOURCE_ROAD}
                                         : (SpeedLimit){NAN, XODR_SPEED_SOURCE_UNKNOWN};
}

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

Range lane_access_at(const Map *map, const Lane *lane, double s) {
  uint32_t last = FIND_RECORD(map->accesses, lane->accesses, s), first = last;
  if (last == NONE) return (Range){0};
  while (first > lane->accesses.first && map->accesses.items[first - 1].s == map->accesses.items[last].s) first--;
  return (Range){first, last + 1 - first};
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

static void describe_mark(const RoadMark *mark, xodr_road_mark *out) {
  out->width = mark && mark->width > 0 ? mark->width : NAN;
  if (!mark) return;
  out->type = MARK_TYPES[mark->type];
  out->color = MARK_COLORS[mark->color];
  out->is_bold = mark->is_bold;
  out->lane_change = mark->lane_change;
}

bool xodr_get_lane_properties(const xodr_map *map, uint32_t key, double s, xodr_lane_properties *out) {
  const Lane *lane = lane_with_records_at(map, key, &s);
  if (!lane) return false;
  SpeedLimit limit = lane_speed_limit(map, lane, s);
  const RoadType *type = road_type_at(map, section_road(map, lane_section(map, lane)), s);
  *out = (xodr_lane_properties){
      .speed_limit = limit.max,
      .speed_limit_source = limit.source,
      .road_type = map_text(map, type ? type->type : 0),
      .country = map_text(map, type ? type->country : 0),
  };
  describe_mark(lane_mark_at(map, lane, LEFT, s), &out->left_mark);
  describe_mark(lane_mark_at(map, lane, RIGHT, s), &out->right_mark);
  return true;
}

bool xodr_get_access_rule(const xodr_map *map, uint32_t key, double s, uint32_t index, xodr_access_rule *out) {
  const Lane *lane = lane_with_records_at(map, key, &s);
  Range rules = lane ? lane_access_at(map, lane, s) : (Range){0};
  if (index >= rules.count) return false;
  const LaneAccess *rule = &map->accesses.items[rules.first + index];
  *out = (xodr_access_rule){.allows = rule->allows, .restriction = map_text(map, rule->restriction)};
  return true;
}
