// Lines along lanes, for GIS formats.
#include <xodr/unstable/lane_lines.h>

#include "export/lane_edges.h"
#include "model/stations.h"
#include "query/properties.h"
#include "query/speeds.h"

// A mark that sways gets a point at least this often, in metres of s.
#define SWAY_STEP 0.25
// It stays within this many metres of its border, as it does in a mesh.
#define MAX_SWAY 100.0
// A link's line reaches this many metres of s into both lanes, so that it shows its direction.
#define LINK_REACH 1.0

static Vec3 centre_at(const Map *map, const Lane *lane, double s) {
  const Section *section = lane_section(map, lane);
  uint32_t slot = (uint32_t)(lane - map->lanes.items) - section->lanes.first;
  CrossSection cross;
  cross_section_at(map, section, s, &cross);
  return lane_surface(map, &cross, slot, lane_middle(&cross, slot));
}

static void add_swaying_points(const Stations *stations, uint32_t column, Range sways, xodr_points *out) {
  for (uint32_t i = 0; i + 1 < stations->kept.count; i++) {
    double from = station_row(stations, i)->s, length = station_row(stations, i + 1)->s - from;
    uint32_t steps = (uint32_t)greater(ceil(length / SWAY_STEP), 1);
    for (uint32_t step = i ? 1 : 0; step <= steps; step++) {
      StationSpot spot = {i, (double)step / steps};
      double sway = clamp(profile_value(&stations->map->sways, sways, from + spot.share * length), -MAX_SWAY, MAX_SWAY);
      PUSH(stations->error, *out, moved(spot_point(stations, spot, column), spot_lateral(stations, spot), sway));
    }
  }
}

static void add_points(const Stations *stations, const Lane *lane, xodr_lane_line line, xodr_points *out) {
  const Map *map = stations->map;
  uint32_t slot = (uint32_t)(lane - map->lanes.items) - stations->section->lanes.first, count = stations->kept.count;
  bool is_left = line == XODR_LANE_LINE_LEFT || line == XODR_LANE_LINE_LEFT_MARK;
  uint32_t column = is_left ? left_column(stations, slot) : right_column(stations, slot);
  if (line == XODR_LANE_LINE_LEFT_MARK || line == XODR_LANE_LINE_RIGHT_MARK) {
    double middle = (station_row(stations, 0)->s + station_row(stations, count - 1)->s) / 2;
    const RoadMark *mark = lane_mark_at(map, lane, is_left ? LEFT : RIGHT, middle);
    if (mark && mark->sways.count) {
      add_swaying_points(stations, column, mark->sways, out);
      return;
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    Vec3 point = line == XODR_LANE_LINE_CENTRE ? centre_at(map, lane, station_row(stations, i)->s)
                                               : station_point(stations, i, column);
    PUSH(stations->error, *out, point);
  }
}

bool xodr_lane_line_points(const xodr_map *map, uint32_t key, xodr_lane_line line, double from, double to,
                           double tolerance, xodr_points *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Lane *lane = map_lane(map, key);
  if (!require(error, lane && from <= to && tolerance > 0, "The line needs a lane, a stretch and a tolerance.") ||
      !lane)
    return false;
  const Section *section = lane_section(map, lane);
  Stations stations = {.map = map, .error = error};
  if (stations_build(&stations, section, greater(from, section->s), lesser(to, section->end), plan_rules(tolerance)))
    add_points(&stations, lane, line, out);
  stations_free(&stations);
  return !failed(error);
}

typedef ARRAY(double) Cuts;

// Lists each s at which a record or a sign begins, or a sign's reach ends. Some lie outside the lane.
static void list_cuts(const Map *map, Way way, Cuts *cuts, xodr_error *error) {
  const Lane *lane = &map->lanes.items[way / 2];
  const Section *section = lane_section(map, lane);
  Range types = section_road(map, section)->road_types;
  uint32_t first_type = FIND_RECORD(map->road_types, types, section->s);
  for (uint32_t i = first_type == NONE ? types.first : first_type;
       i < range_end(types) && map->road_types.items[i].s < section->end; i++)
    PUSH(error, *cuts, map->road_types.items[i].s);
  FOR_RANGE(i, lane->speeds) PUSH(error, *cuts, map->speeds.items[i].s);
  Range posts = way_posts(map, way);
  FOR_RANGE(i, posts) {
    const SpeedPost *post = &map->speed_posts.items[i];
    PUSH(error, *cuts, post->s);
    PUSH(error, *cuts, way % 2 ? post->s - post->reach : post->s + post->reach);
  }
  PUSH(error, *cuts, section->end);
  SORT_RECORDS(error, *cuts, SINCE(*cuts, 0));
}

static bool is_same_limit(SpeedLimit a, SpeedLimit b) {
  return a.source == b.source && a.signal == b.signal && (a.max == b.max || (isnan(a.max) && isnan(b.max)));
}

bool xodr_limit_stretches(const xodr_map *map, uint32_t key, int32_t direction, xodr_stretches *out,
                          xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Lane *lane = map_lane(map, key);
  if (!require(error, lane, "There is no such lane.") || !lane) return false;
  if (lane->use != USE_DRIVING && lane->use != USE_TRANSIT) return true;
  const Section *section = lane_section(map, lane);
  Way way = 2 * (key - 1) + (direction < 0);
  Cuts cuts = {0};
  list_cuts(map, way, &cuts, error);
  SpeedLimit before = {0};
  double from = section->s;
  for (uint32_t i = 0; i < cuts.count && !failed(error); i++) {
    double to = cuts.items[i] < section->end - S_TOLERANCE ? cuts.items[i] : section->end;
    if (to <= from + S_TOLERANCE) continue;
    SpeedLimit limit = way_speed_limit(map, way, (from + to) / 2, XODR_VEHICLE_PASSENGER_CAR);
    if (out->count && is_same_limit(limit, before)) out->items[out->count - 1].to = to;
    else PUSH(error, *out, (xodr_stretch){from, to});
    before = limit;
    from = to;
  }
  free(cuts.items);
  return !failed(error);
}

bool xodr_get_link_line(const xodr_map *map, uint32_t key, uint32_t index, xodr_link_line *out) {
  const Lane *lane = map_lane(map, key);
  if (!lane || index >= lane->departures.count) return false;
  const Passage *passage = &map->passages.items[lane->departures.first + index];
  const Lane *next = &map->lanes.items[passage->to / 2];
  *out = (xodr_link_line){
      .to = passage->to / 2 + 1,
      .from_s = passage->from_s,
      .to_s = passage->to_s,
      .before = centre_at(map, lane, passage->from_s + (passage->from % 2 ? LINK_REACH : -LINK_REACH)),
      .leaves = centre_at(map, lane, passage->from_s),
      .arrives = centre_at(map, next, passage->to_s),
      .after = centre_at(map, next, passage->to_s + (passage->to % 2 ? -LINK_REACH : LINK_REACH)),
  };
  return true;
}
