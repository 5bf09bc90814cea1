#include "sim/follower/signals.h"

#include "route/forks.h"

// All of these are in metres.
#define SAME_LINE 5.0 // Lines this near to each other belong to one stop.
#define OVER_LINE 1.0 // A slow ego still waits with its front this far beyond a line.
#define AT_SIGN 2.0 // It has reached a stop sign once it is this near to where it should wait.

#define STOP_SECONDS 1.0 // It stands this long at a stop sign.
#define RESOLVE 1.5 // Once it has begun to stop for yellow, it brakes by up to this many m/s² more than firmly.

static const StopLine *stop_line_of(const Simulation *sim, const LineAhead *ahead) {
  return &traffic_stop_lines(sim->traffic)->lines.items[ahead->line];
}

static xodr_light light_of(const Simulation *sim, const LineAhead *ahead) {
  const StopLine *line = stop_line_of(sim, ahead);
  return line->kind == XODR_SIGNAL_TRAFFIC_LIGHT ? traffic_light(sim->traffic, line->signal) : XODR_LIGHT_NONE;
}

// Whether the ego takes the road that the line lies on, then or just after it has crossed that.
static bool is_on_own_road(const Simulation *sim, const Outlook *outlook, const LineAhead *ahead) {
  const Road *road = way_road(sim->map, stop_line_of(sim, ahead)->way);
  if (ahead->way != NONE && way_road(sim->map, ahead->way) == road) return true;
  for (int i = 0; i < outlook->count && outlook->points[i].along < ahead->along + SAME_LINE; i++) {
    if (outlook->points[i].way != NONE && way_road(sim->map, outlook->points[i].way) == road) return true;
  }
  return false;
}

// A working light outranks a sign. Where the roads of a junction overlap, the ego's own light outranks the others'.
static bool is_outranked(const Simulation *sim, const Outlook *outlook, const LineAhead *ahead) {
  bool is_sign = stop_line_of(sim, ahead)->kind == XODR_SIGNAL_STOP;
  if (!is_sign &&
      (!is_in_junction(sim->map, stop_line_of(sim, ahead)->way) || is_on_own_road(sim, outlook, ahead)))
    return false;
  FOR_RANGE(i, SINCE(sim->follower.lines, 0)) {
    const LineAhead *other = &sim->follower.lines.items[i];
    if (fabs(other->along - ahead->along) > SAME_LINE || light_of(sim, other) == XODR_LIGHT_NONE) continue;
    if (is_sign || (is_in_junction(sim->map, stop_line_of(sim, other)->way) && is_on_own_road(sim, outlook, other)))
      return true;
  }
  return false;
}

static bool stops_for_light(const Simulation *sim, const Outlook *outlook, const LineAhead *ahead) {
  xodr_light light = light_of(sim, ahead);
  double to_line = room_before(outlook, ahead->along) + LINE_GAP;
  if (light == XODR_LIGHT_NONE || light == XODR_LIGHT_GREEN || to_line < -OVER_LINE) return false;
  if (light == XODR_LIGHT_RED) return braking_to_stop(outlook->speed, to_line + OVER_LINE) <= MAX_BRAKE;
  bool is_stopping = fabs(sim->follower.state.light_at - ahead->along) < SAME_LINE;
  return braking_to_stop(outlook->speed, is_stopping ? to_line + OVER_LINE : to_line - LINE_GAP / 2) <=
         FIRM_BRAKING + (is_stopping ? RESOLVE : 0);
}

double pace_for_signals(Simulation *sim, const Outlook *outlook, double seconds) {
  FollowerState *state = &sim->follower.state;
  double light = INFINITY, sign = INFINITY;
  FOR_RANGE(i, SINCE(sim->follower.lines, 0)) {
    const LineAhead *ahead = &sim->follower.lines.items[i];
    bool is_sign = stop_line_of(sim, ahead)->kind == XODR_SIGNAL_STOP;
    bool binds = is_sign ? ahead->along > greater(state->stopped_for, outlook->along)
                         : stops_for_light(sim, outlook, ahead);
    double *nearest = is_sign ? &sign : &light;
    if (binds && ahead->along < *nearest && !is_outranked(sim, outlook, ahead)) *nearest = ahead->along;
  }
  state->light_at = isinf(light) ? NAN : light;
  bool is_at_sign = room_before(outlook, sign) < AT_SIGN && outlook->speed < STANDSTILL / 2;
  state->stood = is_at_sign ? state->stood + seconds : 0;
  if (state->stood >= STOP_SECONDS) state->stopped_for = sign + SAME_LINE;
  double room = room_before(outlook, lesser(light, sign));
  if (isinf(room)) return INFINITY;
  return is_at_sign ? -HOLDING : pace_to_stop(outlook->speed, room);
}
