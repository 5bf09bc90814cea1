#include "sim/follower/lane_plan.h"

#include "guide/memos.h"

// All of these are in metres.
#define AT_START 1.0 // An ego this near to the route's first point is on its first lane, whichever others overlap that.
#define MAX_ASIDE 11.0 // The ego stays this near to the route's own lane, since the score follows it only so far.
#define MIN_WIDTH 2.2 // It keeps to no lane beside the route's that is narrower.
#define CHANGE_ROOM 16.0 // It waits where this much room is left for each lane that it must cross.
#define SAME_STATION 0.01
enum { ASIDE_PROBES = 8 };

static void list_legs(Simulation *sim) {
  const KnownRoute *known = &sim->known_route;
  Follower *follower = &sim->follower;
  FOR_RANGE(i, SINCE(known->steps, 0)) {
    const xodr_route_step *step = &known->steps.items[i];
    Way way = step_way(sim->map, step);
    RouteLeg *leg = follower->legs.count ? &follower->legs.items[follower->legs.count - 1] : NULL;
    if (leg && leg->to == step->s_start && leg->way != way && are_abreast(sim->map, leg->way, way)) leg->last = way;
    PUSH(&sim->error, follower->legs, (RouteLeg){way, way, step->s_start, step->s_end});
  }
}

static bool stays_near_route(const Map *map, const RouteLeg *leg, Way way) {
  for (int i = 0; i <= ASIDE_PROBES && way != leg->way; i++) {
    double s = mix(leg->from, leg->to, (double)i / ASIDE_PROBES);
    if (plan_distance(way_point(map, way, s), way_point(map, leg->way, s)) > MAX_ASIDE) return false;
  }
  return true;
}

static bool may_keep_to(const Map *map, const RouteLeg *leg, Way way) {
  return lane_is_open(map, way_lane(map, way), XODR_VEHICLE_PASSENGER_CAR, leg->from, leg->to) &&
         way_width(map, way, leg->from) >= MIN_WIDTH && stays_near_route(map, leg, way) &&
         (!is_in_junction(map, way) || next_departure(map, way, NULL));
}

// Returns the way that leads on from one in a leg into the next leg, or NONE.
static Way way_onward(const Simulation *sim, uint32_t index, Way way) {
  const Map *map = sim->map;
  if (index + 1 == sim->follower.legs.count) return NONE;
  const RouteLeg *leg = &sim->follower.legs.items[index], *next = leg + 1;
  if (way == leg->last) return next->way;
  if (leg->way != leg->last) return may_keep_to(map, next, way) ? way : NONE;
  Way best = NONE;
  FOR_DEPARTURES(passage, map, way) {
    if (fabs(passage->from_s - leg->to) > S_TOLERANCE || !are_abreast(map, passage->to, next->way) ||
        way_width(map, way, leg->to) < MIN_WIDTH || !may_keep_to(map, next, passage->to))
      continue;
    if (best == NONE || abs(lanes_left(passage->to, next->last)) < abs(lanes_left(best, next->last)))
      best = passage->to;
  }
  return best;
}

// Puts the piece's windows before those of later pieces, and joins two that touch. Returns their length.
static double add_windows(Simulation *sim, const LanePiece *piece, Side side, Stretches *found) {
  Stretches *windows = &sim->follower.windows;
  double room = 0;
  found->count = 0;
  if (piece->end == piece->start || is_in_junction(sim->map, piece->way)) return 0;
  find_stretches_with_standing(sim->map, &sim->error, piece->way, side, found);
  for (uint32_t i = 0; i < found->count; i++) {
    Stretch in_s = found->items[piece->way % 2 ? i : found->count - 1 - i];
    double one = mix(piece->start, piece->end, clamp((in_s.from - piece->from) / (piece->to - piece->from), 0, 1));
    double other = mix(piece->start, piece->end, clamp((in_s.to - piece->from) / (piece->to - piece->from), 0, 1));
    Stretch window = {lesser(one, other), greater(one, other)};
    room += window.to - window.from;
    if (windows->count && windows->items[windows->count - 1].from - window.to < SAME_STATION)
      windows->items[windows->count - 1].from = window.from;
    else if (window.to > window.from) PUSH(&sim->error, *windows, window);
  }
  return room;
}

// Goes back from the last piece, until the lane beside it is one that turns off sooner than the ego's own.
static void find_windows(Simulation *sim, Side side) {
  const Follower *follower = &sim->follower;
  Stretches found = {0};
  double room = 0;
  for (uint32_t i = follower->pieces.count; i-- > 0;) {
    const LanePiece *piece = &follower->pieces.items[i];
    Way beside = way_beside(sim->map, piece->way, side);
    bool is_near = beside != NONE && stays_near_route(sim->map, &follower->legs.items[piece->leg], beside);
    if (room >= SHORTEST_CHANGE && !is_in_junction(sim->map, piece->way) &&
        (!is_near || way_onward(sim, piece->leg, beside) == NONE))
      break;
    // A lane that lies far from the route's is entered only where the route enters it.
    LanePiece part = *piece;
    if (!is_near) part.start = greater(piece->start, piece->end - CHANGE_ROOM);
    part.from = s_on_piece(piece, part.start);
    room += add_windows(sim, &part, side, &found);
  }
  free(found.items);
}

// Returns the last station that leaves this much room in the windows, or else the first that they have.
static double last_chance(const Follower *follower, double room) {
  double station = end_of_pieces(follower) - room;
  FOR_RANGE(i, SINCE(follower->windows, 0)) {
    Stretch window = follower->windows.items[i];
    station = greater(window.from, window.to - room);
    // A window that holds one whole change is not given up for an earlier one.
    if (window.to - window.from >= lesser(room, SHORTEST_CHANGE * abs(follower->state.lanes_to_go))) break;
    room = greater(room - (window.to - window.from), SHORTEST_CHANGE);
  }
  return station;
}

void plan_lane(Simulation *sim, uint32_t leg, Way way, double s) {
  Follower *follower = &sim->follower;
  FollowerState *state = &follower->state;
  follower->pieces.count = follower->windows.count = 0;
  for (double station = 0; way != NONE; way = way_onward(sim, leg++, way)) {
    const RouteLeg *own = &follower->legs.items[leg];
    double from = follower->pieces.count ? own->from : s;
    double end = station + fabs(own->to - from) * way_stretch(sim->map, way);
    PUSH(&sim->error, follower->pieces, (LanePiece){station, end, from, own->to, way, leg});
    state->lanes_to_go = lanes_left(way, own->last);
    station = end;
  }
  if (!state->lanes_to_go || failed(&sim->error)) return;
  find_windows(sim, state->lanes_to_go > 0 ? LEFT : RIGHT);
  state->change_by = last_chance(follower, CHANGE_ROOM * abs(state->lanes_to_go));
}

void plan_route(Simulation *sim) {
  const Follower *follower = &sim->follower;
  list_legs(sim);
  if (!follower->legs.count || failed(&sim->error)) return;
  const RouteLeg *legs = follower->legs.items;
  if (plan_distance(sim->footprint.centre, follower->line.items[0]) < AT_START) {
    plan_lane(sim, 0, legs->way, legs->from);
    return;
  }
  for (uint32_t i = 0; i < follower->legs.count && sim->lane.key; i++) {
    Way way = sim->lane_trail.way;
    if (!are_abreast(sim->map, way, legs[i].way) || !way_exists(sim->map, way) ||
        (sim->lane.s - legs[i].from) * (sim->lane.s - legs[i].to) > 0)
      continue;
    plan_lane(sim, i, way, sim->lane.s);
    return;
  }
}

const LanePiece *piece_at(const Follower *follower, double station) {
  uint32_t index = FIND_RECORD(follower->pieces, SINCE(follower->pieces, 0), station);
  return &follower->pieces.items[index == NONE ? 0 : index];
}
