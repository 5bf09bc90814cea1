#include "sim/follower/lane_change.h"

#include "sim/follower/lane_plan.h"
#include "sim/follower/pace.h"
#include "sim/follower/waypoints.h"
#include "sim/lane_strip.h"

// All of these are in seconds.
#define NOTICE 25.0 // It seeks a gap from this long before its last chance,
#define URGENCY 12.0 // and from this long before, it slows down to get one.
#define CHANGE_SECONDS 4.5 // A change takes this long if there is room,
#define QUICKEST_CHANGE 3.0 // and never less than this.
#define LEAST_HEADWAY 0.6 // It leaves this much to the one ahead, and to the one behind.
#define REACTION 1.5 // The one behind keeps its speed for this long, until the ego is in its lane.
#define REQUEST_SECONDS 4.0 // A request for room lasts this long, by when the ego is in the lane itself.
// All of these are in metres.
#define USUAL_CHANGE 18.0 // At low speed a change is this long, if there is room.
#define LEAST_GAP 1.5
#define AT_LAST_CHANCE 1.0 // This near to its last chance, it changes whatever the marks say.
#define LOOK_AHEAD 150.0

#define URGENT_BRAKING 3.0 // An urgent change may make someone brake by this many m/s².
#define BEND_RESERVE 1.25 // A change that can wait is not made in a bend that allows under this many times the speed.
#define OVERRUN 1.5 // A change may be this many times as long as its window, since it crosses the line half way.

typedef struct {
  bool is_free;
  bool has_traffic; // Traffic that moves is among those who are in the way.
  double pace; // With this, the ego falls in behind those who are in the way.
} Gap;

// Returns the metres that one vehicle needs behind another, so as not to brake by more m/s² than this.
static double gap_needed(double speed, double speed_ahead, double reaction, double braking) {
  double closing = greater(speed - speed_ahead, 0);
  return LEAST_GAP + greater(speed, 0) * LEAST_HEADWAY + closing * (reaction + closing / (2 * braking));
}

bool is_leaving_room(const Simulation *sim, const RoadUser *user) {
  const FollowerState *state = &sim->follower.state;
  if (user->vehicle == NONE || run_time(sim) >= state->request_until) return false;
  double gap =
      -point_seen_from(&state->request, user->box.centre).x - user->box.half_length - sim->footprint.half_length;
  return gap > 0 && braking_to_stop(xodr_vec2_length(user->velocity), gap) < GENTLE_BRAKING &&
         xodr_vec2_dot(user->box.direction, state->request.direction) > 0;
}

static Gap find_gap(Simulation *sim, Way target, double s, double braking) {
  double speed = greater(sim->motion.speed, 0);
  Gap gap = {true, false, INFINITY};
  LaneStrip strip;
  lay_strip(sim->map, &sim->known_route, target, s, STRIP_BEHIND, LOOK_AHEAD, &strip);
  RoadUsers users = {0};
  find_lane_users(sim, &sim->error, LOOK_AHEAD, &users);
  FOR_RANGE(i, SINCE(users, 0)) {
    const RoadUser *user = &users.items[i];
    StripPlace place = place_on_strip(&strip, &user->box);
    if (!place.holds_part) continue;
    double apart = fabs(place.along) - place.half_length - sim->footprint.half_length;
    double other = xodr_vec2_dot(user->velocity, place.direction);
    bool is_ahead = place.along > 0;
    double needed = is_ahead ? gap_needed(speed, other, 0, braking) : gap_needed(other, speed, REACTION, braking);
    // One who stands behind needs no gap.
    if (!is_ahead && fabs(other) < STANDSTILL) needed = 0;
    // What is staged to stand there would keep the ego across two lanes for good.
    if (is_ahead && user->vehicle == NONE && fabs(other) < STANDSTILL) needed += USUAL_CHANGE;
    if (apart >= needed || is_leaving_room(sim, user)) continue;
    gap.is_free = false;
    gap.has_traffic = gap.has_traffic || (user->vehicle != NONE && other > STANDSTILL);
    // It drives on past those who are much slower.
    if (other > STANDSTILL && other > speed - GENTLE_BRAKING * REACTION)
      gap.pace = lesser(gap.pace, is_ahead || apart < 0 || other > speed ? -GENTLE_BRAKING / 2 : 0);
  }
  free(users.items);
  return gap;
}

// Returns how long a change could be that starts at this station, which is 0 if none may.
static double room_to_change(const Follower *follower, double station) {
  const FollowerState *state = &follower->state;
  double to_end = (end_of_pieces(follower) - station) / abs(state->lanes_to_go), room = 0;
  FOR_RANGE(i, SINCE(follower->windows, 0)) {
    Stretch window = follower->windows.items[i];
    if (station >= window.from && station < window.to)
      room = lesser(OVERRUN * (window.to - station) / (i ? 1 : abs(state->lanes_to_go)), to_end);
  }
  return station > state->change_by - AT_LAST_CHANCE ? greater(room, SHORTEST_CHANGE) : room;
}

void ask_for_room(Simulation *sim, Vec3 beside, Vec2 direction) {
  sim->follower.state.request = (Footprint){beside, direction, sim->footprint.half_length, sim->footprint.half_width};
  sim->follower.state.request_until = run_time(sim) + REQUEST_SECONDS;
}

static bool meets_bend(const Follower *follower, double length, double speed) {
  uint32_t end = (uint32_t)lesser(follower->state.nearest + length, follower->waypoints.count);
  for (uint32_t i = follower->state.nearest; i < end; i++) {
    const Waypoint *point = &follower->waypoints.items[i];
    if (point->speed < point->limit && point->speed < BEND_RESERVE * speed) return true;
  }
  return false;
}

double tend_lane_change(Simulation *sim) {
  Follower *follower = &sim->follower;
  const FollowerState *state = &follower->state;
  if (!state->lanes_to_go) return INFINITY;
  double station = own_station(follower), speed = greater(sim->motion.speed, 0);
  double left = lesser(greater(state->change_by, state->changing_until), end_of_pieces(follower)) - station;
  double waiting = greater(pace_to_stop(speed, left), -FIRM_BRAKING), usual = greater(speed, USUAL_LIMIT);
  if (left > NOTICE * usual || lesser(state->changing_until - station, left) > AT_LAST_CHANCE) return waiting;
  double length = lesser(room_to_change(follower, station), greater(CHANGE_SECONDS * speed, USUAL_CHANGE));
  LanePiece piece = *piece_at(follower, station);
  double s = s_on_piece(&piece, station);
  Way target = way_beside(sim->map, piece.way, state->lanes_to_go > 0 ? LEFT : RIGHT);
  // If the other lane has not begun at the last chance, the ego goes on until it has.
  if (target == NONE || !may_face(sim->map, target)) return left < AT_LAST_CHANCE ? CREEPING - speed : waiting;
  if (length < greater(QUICKEST_CHANGE * speed, SHORTEST_CHANGE) ||
      (left > URGENCY * speed && meets_bend(follower, length, speed)))
    return waiting;
  Gap gap = find_gap(sim, target, s, left < URGENCY * greater(speed, CREEPING) ? URGENT_BRAKING : GENTLE_BRAKING);
  if (!gap.is_free) {
    if (gap.has_traffic && speed < CREEPING && left < USUAL_CHANGE)
      ask_for_room(sim, way_point(sim->map, target, s), direction_of(way_heading(sim->map, target, s)));
    bool makes_room = left < URGENCY * speed && speed > USUAL_LIMIT / 3;
    return makes_room ? lesser(waiting, gap.pace) : waiting;
  }
  plan_lane(sim, piece.leg, target, s);
  if (!failed(&sim->error)) restart_waypoints(sim, length);
  return INFINITY;
}
