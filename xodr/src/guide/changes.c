#include "guide/changes.h"

#include "route/permissions.h"

// These are in metres. A change takes at least the first, and the route's own line begins one up to the second before
// it crosses the border.
#define SHORTEST_CHANGE 10.0
#define HALF_CHANGE 15.0
#define SOON 25.0 // A change that the route's own line begins this soon may begin at once.

typedef struct {
  Guide *guide;
  const xodr_route *route;
} Corridor;

static Way way_at(Corridor corridor, uint32_t step) {
  return step_way(corridor.guide->map, &corridor.route->steps[step]);
}

// Returns the index of the last step in the same section, which the route reaches by changing lanes.
static uint32_t last_abreast(Corridor corridor, uint32_t step) {
  const xodr_route_step *steps = corridor.route->steps;
  while (step + 1 < corridor.route->step_count && steps[step].s_end == steps[step + 1].s_start &&
         are_abreast(corridor.guide->map, way_at(corridor, step), way_at(corridor, step + 1)))
    step++;
  return step;
}

// Returns the way on which a vehicle that keeps its lane goes on along the route after `step`, or NONE. `step` becomes
// the step that is abreast of that. It may cross a junction on a road of its own, whose length is then added to `u`.
static Way way_onward(Corridor corridor, Way way, uint32_t *step, double *u) {
  const Map *map = corridor.guide->map;
  const xodr_route_step *steps = corridor.route->steps;
  uint32_t next = *step + 1, past = next, found = next;
  double through = 0, least = INFINITY;
  for (; past < corridor.route->step_count && is_in_junction(map, way_at(corridor, past)); past++)
    through += fabs(steps[past].s_end - steps[past].s_start);
  Way best = NONE;
  Range branches = way_branches(corridor.guide, way);
  FOR_RANGE(i, branches) {
    const Branch *branch = &corridor.guide->branches.items[i];
    bool is_beside = are_abreast(map, branch->passage.to, way_at(corridor, next));
    uint32_t reached = is_beside ? next : past;
    Way to = is_beside ? branch->passage.to : branch->out;
    if (reached == corridor.route->step_count || !are_abreast(map, to, way_at(corridor, reached)) ||
        (is_beside && branch->passage.from_s != steps[*step].s_end))
      continue;
    double off = abs(lanes_left(to, way_at(corridor, reached))) + (is_beside ? 0 : 0.5);
    if (off >= least) continue;
    least = off;
    best = to;
    found = reached;
  }
  if (found != next) *u += through;
  *step = found;
  return best;
}

// Returns how many lanes to the left the nearest one lies that goes on after the step, towards the route's own.
static int32_t lanes_to_go(Corridor corridor, Way way, uint32_t step) {
  int32_t all = lanes_left(way, way_at(corridor, step)), lanes = 0;
  for (double u = 0; lanes != all;) {
    lanes += all > 0 ? 1 : -1;
    way = way_beside(corridor.guide->map, way, all > 0 ? LEFT : RIGHT);
    uint32_t next = step;
    if (step + 1 < corridor.route->step_count && way_onward(corridor, way, &next, &u) != NONE) break;
  }
  return lanes;
}

// Lays the path along the vehicle's lane, until that leaves the route. `begins` becomes where the route's own line last
// starts to leave that lane.
static Change keep_lane(Corridor corridor, uint32_t step, Way way, double s) {
  Guide *guide = corridor.guide;
  const xodr_route_step *steps = corridor.route->steps;
  Change change = {0};
  guide->path.count = 0;
  for (double u = 0; way != NONE && !failed(&guide->error);) {
    uint32_t last = last_abreast(corridor, step);
    double stretch = way_stretch(guide->map, way) * way_sign(way),
           end = u + greater((steps[last].s_end - s) * stretch, 0);
    PUSH(&guide->error, guide->path, (Piece){way, s, steps[last].s_end, u, end});
    for (; step <= last; step++) {
      if (way_at(corridor, step) == way) change.begins = u + (steps[step].s_end - s) * stretch - HALF_CHANGE;
    }
    step = last;
    u = end;
    Way next = last + 1 < corridor.route->step_count ? way_onward(corridor, way, &step, &u) : NONE;
    if (next == NONE) change.lanes = lanes_to_go(corridor, way, last);
    else s = steps[step].s_start;
    change.ends = end;
    way = next;
  }
  return change;
}

// Lists in the guide's `stretches` the parts of a piece where a change is allowed, as ranges of u in order.
static void list_room(Guide *guide, const Piece *piece, Side side) {
  guide->stretches.count = 0;
  find_stretches_with_standing(guide->map, &guide->error, piece->way, side, &guide->stretches);
  double stretch = way_stretch(guide->map, piece->way) * way_sign(piece->way);
  FOR_RANGE(i, SINCE(guide->stretches, 0)) {
    Stretch *own = &guide->stretches.items[i];
    double from = clamp(piece->start + (own->from - piece->from) * stretch, piece->start, piece->end);
    double to = clamp(piece->start + (own->to - piece->from) * stretch, piece->start, piece->end);
    *own = (Stretch){lesser(from, to), greater(from, to)};
  }
  SORT_RECORDS(&guide->error, guide->stretches, SINCE(guide->stretches, 0));
}

static void find_last_room(Guide *guide, Change *change, Side side) {
  double wanted = abs(change->lanes) * SHORTEST_CHANGE - S_TOLERANCE, room = 0;
  change->latest = -1;
  for (uint32_t i = guide->path.count; i-- > 0 && room < wanted;) {
    list_room(guide, &guide->path.items[i], side);
    for (uint32_t j = guide->stretches.count; j-- > 0 && room < wanted;) {
      Stretch own = guide->stretches.items[j];
      if (room == 0 && own.to > own.from) change->ends = own.to;
      room += own.to - own.from;
      if (room >= wanted) change->latest = own.from + room - wanted;
    }
  }
}

static void find_first_room(Guide *guide, Change *change, Side side) {
  change->begins = change->begins < SOON ? 0 : greater(lesser(change->begins, change->latest), 0);
  FOR_RANGE(i, SINCE(guide->path, 0)) {
    const Piece *piece = &guide->path.items[i];
    if (piece->end < change->begins) continue;
    list_room(guide, piece, side);
    FOR_RANGE(j, SINCE(guide->stretches, 0)) {
      Stretch own = guide->stretches.items[j];
      if (own.to <= greater(own.from, change->begins)) continue;
      change->begins = greater(own.from, change->begins);
      change->way = piece->way;
      change->s = mix(piece->from, piece->to, (change->begins - piece->start) / (piece->end - piece->start));
      return;
    }
  }
  change->begins = 0;
}

Change needed_change(Guide *guide, const xodr_route *route, uint32_t step, Way way, double s) {
  Change change = keep_lane((Corridor){guide, route}, step, way, s);
  change.way = way;
  change.s = s;
  if (!change.lanes || failed(&guide->error)) return (Change){0};
  find_last_room(guide, &change, change.lanes > 0 ? LEFT : RIGHT);
  find_first_room(guide, &change, change.lanes > 0 ? LEFT : RIGHT);
  return change;
}
