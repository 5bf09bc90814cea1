#include "sim/follower/follower.h"

#include "sim/follower/controls.h"
#include "sim/follower/lane_change.h"
#include "sim/follower/lane_plan.h"
#include "sim/follower/leaders.h"
#include "sim/follower/meetings.h"
#include "sim/follower/signals.h"
#include "sim/follower/waypoints.h"
#include "sim/score/score.h"

#define LOOK_PERIOD 0.1 // It looks around once in this many seconds, or in every tick that is longer.
#define MIN_SEGMENT 0.3 // Points of a line that are closer than this many metres count as one.
#define SPEED_GAIN 1.2 // It makes up this share of a wrong speed in each second.
#define MAX_SLOWING 3.5 // It brakes by at most this many m/s² for a bend or a limit.
#define MAX_SIDEWAYS 2.5 // It slows down if it turns with more m/s² than this.
#define SOLID_GAP 2.0 // It stops this many metres before the first waypoint at which it would touch an object.

void stop_following(Follower *follower) {
  follower->line.count = follower->legs.count = follower->pieces.count = follower->windows.count = 0;
  follower->waypoints.count = follower->lines.count = 0;
  follower->state = (FollowerState){.light_at = NAN, .stopped_for = -INFINITY};
}

void follower_free(Follower *follower) {
  void *const blocks[] = {follower->line.items,    follower->legs.items,      follower->pieces.items,
                          follower->windows.items, follower->waypoints.items, follower->lines.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
}

// Where lanes meet, a route may step back by a few millimetres, which would seem to be a sharp turn.
static void copy_line(Follower *follower, xodr_error *error, const Vec3 *points, uint32_t count) {
  for (uint32_t i = 0; i < count && !failed(error); i++) {
    bool is_needed = !i || (i + 1 == count && follower->line.count < 2);
    if (is_needed || plan_distance(points[i], follower->line.items[follower->line.count - 1]) >= MIN_SEGMENT)
      PUSH(error, follower->line, points[i]);
  }
}

bool xodr_sim_follow(xodr_sim *sim, const xodr_point *points, uint32_t point_count, xodr_error *error) {
  error = CLEARED(error);
  bool is_line = point_count >= 2;
  for (uint32_t i = 0; i < point_count; i++) is_line = is_line && is_finite_point(points[i]);
  if (!require_ego(sim, error) || !require(error, is_line, "A line to follow needs at least two points, all finite."))
    return false;
  know_line(&sim->known_route, &sim->error, points, point_count, sim->footprint.centre, sim->motion.heading);
  stop_following(&sim->follower);
  copy_line(&sim->follower, &sim->error, points, point_count);
  if (!failed(&sim->error)) plan_route(sim);
  if (!failed(&sim->error)) restart_waypoints(sim, 0);
  score_route(sim, points, point_count);
  return is_sound(sim, error);
}

// Minds the limits, the bends, the solid objects and the end of the way.
static double pace_for_road(const Simulation *sim, const Outlook *outlook) {
  double speed = outlook->speed, turning = fabs(curvature_of(&sim->motion));
  // An ego that is far off its waypoints turns more tightly than they do.
  double allowed = lesser(outlook->points->speed, turning > 0 ? sqrt(MAX_SIDEWAYS / turning) : INFINITY);
  double pace = lesser(FOLLOWER_ACCELERATION, SPEED_GAIN * (allowed - speed));
  for (int i = 1; i < outlook->count; i++)
    pace = lesser(pace, pace_to_slow(speed, outlook->points[i].speed, metres_to(outlook, i)));
  pace = greater(pace, -MAX_SLOWING);
  for (int i = 1; i < outlook->count; i++) {
    if (outlook->points[i].is_blocked) return lesser(pace, pace_to_stop(speed, metres_to(outlook, i) - SOLID_GAP));
  }
  if (!sim->follower.state.pen.has_ended) return pace;
  return lesser(pace, pace_to_stop(speed, metres_to(outlook, outlook->count - 1)));
}

static double choose_acceleration(Simulation *sim, double seconds) {
  double pace = tend_lane_change(sim);
  lay_waypoints(sim);
  if (failed(&sim->error)) return -MAX_BRAKE;
  Outlook outlook;
  look_ahead(sim, &outlook);
  pace = lesser(pace, pace_for_road(sim, &outlook));
  pace = lesser(pace, pace_for_signals(sim, &outlook, seconds));
  pace = lesser(pace, pace_for_leaders(sim, &outlook));
  pace = lesser(pace, pace_for_pedestrians(sim, &outlook));
  return lesser(pace, pace_for_meetings(sim, &outlook));
}

void drive_follower(Simulation *sim) {
  FollowerState *state = &sim->follower.state;
  find_own_waypoint(sim);
  if (sim->ticks >= state->next_look) {
    double ticks = greater(round(LOOK_PERIOD / sim->tick), 1);
    state->next_look = sim->ticks + (uint64_t)ticks;
    state->wanted = choose_acceleration(sim, ticks * sim->tick);
  }
  if (!failed(&sim->error)) work_controls(sim);
}
