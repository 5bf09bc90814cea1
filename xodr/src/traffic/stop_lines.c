#include "traffic/stop_lines.h"

#include "route/stops.h"
#include "traffic/footprint.h"

#define MAX_REACH 4.0 // metres

static void add_line(const Map *map, xodr_error *error, StopLines *out, uint32_t index, const xodr_match *stop) {
  const Signal *signal = &map->signals.items[index];
  Way way = usual_way(map, stop->key);
  CrossSection cross;
  cross_section_at(map, way_section(map, way), stop->s, &cross);
  double reach = clamp(lane_width(&cross, way / 2 - cross.section->lanes.first) / 2, STOP_LINE_REACH, MAX_REACH);
  xodr_signal_kind kind = is_cycle_light(signal) ? XODR_SIGNAL_TRAFFIC_LIGHT : signal->kind;
  StopLine line = {stop->position,      direction_of(way_heading(map, way, stop->s)), reach, way, stop->s, index, kind,
                   signal_users(signal)};
  if (!is_finite_point(line.position)) return;
  PUSH(error, out->lines, line);
  rtree_add(error, &out->tree, &(Box){line.position, line.position}, reach);
}

void find_stop_lines(const Map *map, xodr_error *error, StopLines *out) {
  xodr_matches found = {0};
  FOR_RANGE(index, SINCE(map->signals, 0)) {
    const Signal *signal = &map->signals.items[index];
    bool has_line = signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT || signal->kind == XODR_SIGNAL_STOP ||
                    signal->kind == XODR_SIGNAL_GIVE_WAY || is_cycle_light(signal);
    if (!has_line || !(signal_users(signal) & (MOTOR_VEHICLES | CYCLES))) continue;
    find_stops(map, error, signal, &found);
    FOR_RANGE(i, SINCE(found, 0)) {
      LaneUse use = map_lane(map, found.items[i].key)->use;
      if (use_carries_traffic(use) || use == USE_BIKING) add_line(map, error, out, index, &found.items[i]);
    }
  }
  free(found.items);
  rtree_pack(error, &out->tree);
}

void stop_lines_free(StopLines *lines) {
  free(lines->lines.items);
  free(lines->tree.nodes.items);
}

double stop_line_crossing(const StopLine *line, Vec3 from, Vec3 to) {
  Vec2 back = {line->direction.x, -line->direction.y};
  Vec2 start = rotate2((Vec2){from.x - line->position.x, from.y - line->position.y}, back);
  Vec2 end = rotate2((Vec2){to.x - line->position.x, to.y - line->position.y}, back);
  if (start.x >= 0 || end.x < 0 || end.x - start.x < STOP_LINE_COSINE * plan_distance(from, to)) return NAN;
  double share = start.x / (start.x - end.x);
  bool is_on_it = fabs(mix(start.y, end.y, share)) <= line->reach &&
                  fabs(mix(from.z, to.z, share) - line->position.z) <= LEVEL_HEIGHT;
  return is_on_it ? share : NAN;
}
