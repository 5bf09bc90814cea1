// Follows a vehicle along a route: how far it has come, whether it has left, and what it must do next.
#include "guide/changes.h"
#include "guide/route_line.h"
#include "query/points.h"

// All of these are in metres.
// So much behind and ahead is searched first, so that a route that crosses itself is followed in order.
#define BEHIND 30.0
#define AHEAD 150.0
// A vehicle may be this far from the line: on a lane that runs with the route, in a junction or beside the lanes, and
// on any other lane.
#define WITH_ROUTE 20.0
#define UNSURE 6.0
#define ELSEWHERE 1.5
#define JITTER 3.0 // Progress does not go back by less than this, so noise cannot bring back a turn that has been made.
#define STRAY 15.0 // One place this near to the line is not believed, if those before it were on the route.
// An exit stays up for at least the first of these, and at most the second.
#define SHORTEST_EXIT 20.0
#define LONGEST_EXIT 100.0
#define TURN_NOTICE 40.0 // This near to a turn, a lane change that can wait is put off.
#define PLANNED_SLACK 12.0 // A change that begins this near to one of the route's own is that one.
enum { STEADY_COUNT = 3 };

// Returns the index of the step that is abreast of the way at `s`, or NONE. Of several it takes that nearest to
// `along`.
static uint32_t step_abreast(const Map *map, const xodr_route *route, Way way, double s, double along) {
  uint32_t best = NONE;
  double least = INFINITY, reached = 0;
  for (uint32_t i = 0; i < route->step_count; i++) {
    const xodr_route_step *step = &route->steps[i];
    Way own = step_way(map, step);
    double at = clamp(s, lesser(step->s_start, step->s_end), greater(step->s_start, step->s_end));
    double stretch = way_stretch(map, own),
           off = fabs(at - s) + fabs(reached + fabs(at - step->s_start) * stretch - along) / 8;
    if (off < least && are_abreast(map, own, way)) {
      least = off;
      best = i;
    }
    reached += fabs(step->s_end - step->s_start) * stretch;
  }
  return best;
}

static Way way_driven(const Map *map, const xodr_whereabouts *vehicle) {
  Way way = usual_way(map, vehicle->key);
  return way + (!way_lane(map, way)->direction && cos(way_heading(map, way, vehicle->s) - vehicle->heading) < 0);
}

static double allowed_gap(const Map *map, const xodr_route *route, const xodr_whereabouts *vehicle) {
  if (!vehicle->key) return UNSURE;
  Way way = way_driven(map, vehicle);
  for (uint32_t i = 0; i < route->step_count; i++) {
    Way own = step_way(map, &route->steps[i]);
    if (own % 2 == way % 2 && way_road(map, own) == way_road(map, way)) return WITH_ROUTE;
  }
  return is_in_junction(map, way) ? UNSURE : ELSEWHERE;
}

// Returns how far along the route a turn or an exit has been made, which is where the lane begins that it leads to.
static double end_of(const Map *map, const xodr_route *route, const xodr_manoeuvre *manoeuvre) {
  double start = manoeuvre->distance, end = route->length, reached = 0;
  for (const xodr_route_step *step = route->steps; step < route->steps + route->step_count; step++) {
    Way way = step_way(map, step);
    if (step->key == manoeuvre->key && reached > 0.9 * start - BEHIND) {
      end = nearest_foot(route, way_point(map, way, step->s_start), 0, 0, start, 1.1 * reached + BEHIND).along;
      break;
    }
    reached += fabs(step->s_end - step->s_start) * way_stretch(map, way);
  }
  if (manoeuvre->type == XODR_MANOEUVRE_EXIT && !manoeuvre->roundabout_exit)
    end = clamp(end, start + SHORTEST_EXIT, start + LONGEST_EXIT);
  return lesser(end, route->length - S_TOLERANCE);
}

// Lists the next two turns and exits. One stays until it is made, unless the one after it has begun.
static void add_turns(const Map *map, const xodr_route *route, xodr_progress *out) {
  if (!route->manoeuvre_count) return;
  const xodr_manoeuvre *first = route->manoeuvres, *end = first + route->manoeuvre_count;
  for (const xodr_manoeuvre *own = first; own < end; own++) {
    if (own->type != XODR_MANOEUVRE_CHANGE && own->distance <= out->along) first = own;
  }
  for (const xodr_manoeuvre *own = first; own < end && out->count < 2; own++) {
    if (own->type == XODR_MANOEUVRE_CHANGE) continue;
    xodr_instruction instruction = {*own, end_of(map, route, own) - out->along};
    instruction.manoeuvre.distance = greater(own->distance - out->along, 0);
    if (instruction.within > 0) out->instructions[out->count++] = instruction;
  }
}

// In a junction, the vehicle may be on a road of its own beside the route's. It is then judged where that comes out,
// unless it is turning: the lanes of a turn overlap, so the match says too little.
static Change change_for(Guide *guide, const xodr_route *route, const xodr_whereabouts *vehicle,
                         const xodr_progress *now) {
  const Map *map = guide->map;
  double along = now->along;
  bool is_turning = now->count && now->instructions[0].manoeuvre.distance == 0;
  Way way = way_driven(map, vehicle);
  double s = vehicle->s, ahead = 0;
  uint32_t step = step_abreast(map, route, way, s, along);
  if (step == NONE && is_in_junction(map, way) && !is_turning) {
    ahead = way % 2 ? s : way_road(map, way)->length - s;
    way = way_out(map, way);
    s = way_entry(map, way);
    step = step_abreast(map, route, way, s, along + ahead);
  }
  if (step == NONE) return (Change){0};
  Change change = needed_change(guide, route, step, way, s);
  change.begins += ahead;
  change.latest += ahead;
  change.ends += ahead;
  return change;
}

static xodr_instruction instruction_for(const Map *map, const xodr_route *route, const Change *change, double along) {
  Side side = change->lanes > 0 ? LEFT : RIGHT;
  Way beside = way_beside(map, change->way, side);
  xodr_manoeuvre own = {XODR_MANOEUVRE_CHANGE, side == LEFT ? XODR_TURN_LEFT : XODR_TURN_RIGHT, change->begins,
                        way_point(map, change->way, change->s), way_key(beside == NONE ? change->way : beside)};
  for (uint32_t i = 0; i < route->manoeuvre_count; i++) {
    const xodr_manoeuvre *planned = &route->manoeuvres[i];
    double distance = planned->distance - along;
    if (planned->type != own.type || planned->direction != own.direction || distance <= 0 || change->begins <= 0 ||
        fabs(distance - change->begins) > PLANNED_SLACK)
      continue;
    own = *planned;
    own.distance = distance;
    break;
  }
  return (xodr_instruction){own, greater(change->ends, own.distance), (uint32_t)abs(change->lanes)};
}

// A change comes before a turn if it is due before that, and either cannot wait or leaves time to announce the turn.
static void add_change(xodr_progress *out, xodr_instruction change, double latest) {
  uint32_t place = 0;
  for (; place < out->count; place++) {
    const xodr_instruction *turn = &out->instructions[place];
    double lead = turn->manoeuvre.distance - change.manoeuvre.distance;
    if (lead > 0 && (latest < turn->within || turn->manoeuvre.distance > TURN_NOTICE)) break;
    if (latest >= turn->within) change.manoeuvre.distance = greater(turn->within, change.manoeuvre.distance);
  }
  if (place == 2) return;
  if (place < out->count) change.within = lesser(change.within, out->instructions[place].manoeuvre.distance);
  if (place == 0) out->instructions[1] = out->instructions[0];
  out->instructions[place] = change;
  out->count += out->count < 2;
}

static xodr_progress follow(Guide *guide, const xodr_route *route, const xodr_whereabouts *vehicle,
                            xodr_progress before) {
  const Map *map = guide->map;
  Foot foot =
      nearest_foot(route, vehicle->position, vehicle->heading, UNSURE, before.along - BEHIND, before.along + AHEAD);
  bool is_stray = before.steady_count >= STEADY_COUNT && foot.gap <= STRAY;
  if (foot.gap > UNSURE) {
    Foot anywhere = nearest_foot(route, vehicle->position, vehicle->heading, UNSURE, 0, INFINITY);
    if (anywhere.gap < foot.gap - ELSEWHERE) foot = anywhere;
  }
  double allowed = allowed_gap(map, route, vehicle);
  // Once off, only a lane of the route leads back, or a junction would flicker between the two.
  bool is_off = foot.gap > allowed || (before.is_off_route && allowed != WITH_ROUTE);
  before.steady_count = is_off || fabs(foot.along - before.along) > AHEAD ? 0 : before.steady_count + 1;
  // The other carriageway may be the route's own way back.
  if (is_stray && !before.steady_count) return before;
  bool holds = is_off || (before.steady_count > 1 && foot.along < before.along && foot.along > before.along - JITTER);
  xodr_progress out = {holds ? before.along : foot.along, .is_off_route = is_off, .steady_count = before.steady_count};
  out.shown_to = end_of_view(route, out.along);
  if (is_off) return out;
  add_turns(map, route, &out);
  Change change = vehicle->key ? change_for(guide, route, vehicle, &out) : (Change){0};
  if (change.lanes && change.ends > 0) add_change(&out, instruction_for(map, route, &change, out.along), change.latest);
  return out;
}

bool xodr_follow_route(xodr_guide *guide, const xodr_route *route, const xodr_whereabouts *vehicle,
                       const xodr_progress *before, xodr_progress *out, xodr_error *error) {
  xodr_error *own = &guide->error;
  if (guide_begin(guide, route) &&
      require(own, is_finite_point(vehicle->position) && isfinite(vehicle->heading) && isfinite(before->along),
              "The position, the heading and the progress must be finite.") &&
      (!vehicle->key || require_place(guide->map, own, &(xodr_lane_place){vehicle->key, vehicle->s})))
    *out = follow(guide, route, vehicle, *before);
  return guide_end(guide, error);
}
