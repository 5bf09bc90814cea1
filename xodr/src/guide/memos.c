#include "guide/memos.h"

enum { MAX_LINE_STEPS = 1 << 20, MAX_JUNCTION_WAYS = 32 };

Range way_line(Guide *guide, Way way) {
  const Map *map = guide->map;
  Range *line = &guide->ways[way].line;
  if (line->count) return *line;
  double entry = way_entry(map, way), exit = way_exit(map, way), along = 0;
  uint32_t steps =
      (uint32_t)clamp(ceil(greater(way_lane(map, way)->length, fabs(exit - entry)) / LINE_STEP), 3, MAX_LINE_STEPS);
  Line *all = &guide->lines;
  if (!RESERVE(&guide->error, all->points, steps + 1) || !RESERVE(&guide->error, all->alongs, steps + 1)) return *line;
  *line = (Range){all->points.count, steps + 1};
  Vec3 *points = all->points.items + line->first;
  for (uint32_t i = 0; i <= steps; i++) {
    points[i] = way_point(map, way, mix(entry, exit, (double)i / steps));
    if (i) along += norm(subtract(points[i], points[i - 1]));
    all->alongs.items[line->first + i] = along;
  }
  all->points.count = all->alongs.count = range_end(*line);
  return *line;
}

double way_along(Guide *guide, Way way, double s) {
  Range line = way_line(guide, way);
  if (!line.count) return 0;
  double entry = way_entry(guide->map, way), span = way_exit(guide->map, way) - entry;
  double place = clamp((s - entry) / span, 0, 1) * (line.count - 1);
  uint32_t index = (uint32_t)lesser(place, line.count - 2);
  const double *alongs = guide->lines.alongs.items + line.first + index;
  return mix(alongs[0], alongs[1], place - index);
}

static Branch branch_of(const Map *map, const Passage *passage) {
  Way from = passage->from, to = passage->to;
  const Road *road = way_road(map, from), *next = way_road(map, to);
  Branch branch = {*passage, way_out(map, to), .direction = XODR_ARROW_STRAIGHT};
  branch.gap = plan_distance(way_point(map, from, passage->from_s), way_point(map, to, passage->to_s));
  bool is_at_end = passage->from_s == way_exit(map, from);
  branch.is_fork = next->junction != NONE
                       ? next->junction != road->junction
                       : road != next && road->junction == NONE &&
                             (!is_at_end || road->links[from % 2 ? START : END].kind == LINK_JUNCTION);
  if (!branch.is_fork) return branch;
  double heading = way_heading(map, from, passage->from_s);
  for (int i = 0; passage && i < MAX_JUNCTION_WAYS && is_in_junction(map, passage->to) &&
                  way_road(map, passage->to)->junction == next->junction;
       i++) {
    add_turn(map, passage->to, passage->to_s, way_exit(map, passage->to), &heading, &branch.turn);
    passage = next_departure(map, passage->to, NULL);
  }
  branch.direction = branch_bearing(map, from, to, branch.out, branch.turn).direction;
  return branch;
}

Range way_branches(Guide *guide, Way way) {
  WayMemo *memo = &guide->ways[way];
  if (memo->has_branches) return memo->branches;
  uint32_t first = guide->branches.count;
  FOR_DEPARTURES(passage, guide->map, way) PUSH(&guide->error, guide->branches, branch_of(guide->map, passage));
  memo->has_branches = true;
  return memo->branches = SINCE(guide->branches, first);
}

Way step_way(const Map *map, const xodr_route_step *step) {
  return step->s_start == step->s_end ? usual_way(map, step->key) : way_of(step->key, step->s_end < step->s_start);
}

double way_width(const Map *map, Way way, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, way), s, &cross);
  return lane_width(&cross, way / 2 - cross.section->lanes.first);
}
