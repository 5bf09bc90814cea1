#include "sim/follower/outlook.h"

#include "sim/follower/controls.h"

// All of these are in metres.
#define SIDE_MARGIN 0.2 // It keeps this much free on each side.
#define WAITING_ROOM 8.0 // It can wait between two junctions that are this far apart.
#define LIGHT_REACH 15.0 // A light's line this near to a junction is the place to wait for that.
#define OVERSHOOT 1.0 // It may come this much beyond the place where it meant to wait.

#define SKIP_SHARE 0.4 // A search leaps this share of the way to a body, and so cannot miss it.
enum { HALVINGS = 4, TRIED_OUT = 24 };

// The ego may be off its waypoints, cut a corner, or be unable to turn so tightly. So the first boxes are where its own
// steering will take it.
static void try_out_steering(const Simulation *sim, Outlook *outlook) {
  double tightest = tan(sim->chassis.max_steering) / sim->chassis.wheelbase, along = outlook->along;
  Footprint pose = sim->footprint;
  for (int i = 1, nearest = 0; i < outlook->count && i <= TRIED_OUT; i++) {
    double step = metres_to(outlook, i) - metres_to(outlook, i - 1);
    double speed = lesser(outlook->speed, outlook->points[i].speed);
    double turn = step * clamp(pursuit_curvature(sim, &pose, along, speed), -tightest, tightest);
    // The centre lies ahead of the rear axle, and so swings into the turn.
    Vec2 move =
        rotate2(rotate2((Vec2){step, turn * sim->chassis.wheelbase / 2}, direction_of(turn / 2)), pose.direction);
    pose.centre = (Vec3){pose.centre.x + move.x, pose.centre.y + move.y, outlook->points[i].position.z};
    pose.direction = rotate2(pose.direction, direction_of(turn));
    outlook->boxes[i].centre = pose.centre;
    outlook->boxes[i].direction = pose.direction;
    const Waypoint *point = &outlook->points[nearest];
    for (; nearest + 1 < outlook->count &&
           plan_distance(point[1].position, pose.centre) < plan_distance(point->position, pose.centre);
         nearest++)
      point++;
    Vec2 ahead = waypoint_direction(&sim->follower, sim->follower.state.nearest + (uint32_t)nearest);
    along = point->along + point_seen_from(&(Footprint){point->position, ahead}, pose.centre).x;
  }
}

void look_ahead(const Simulation *sim, Outlook *outlook) {
  const Follower *follower = &sim->follower;
  uint32_t nearest = follower->state.nearest;
  outlook->points = follower->waypoints.items + nearest;
  outlook->count = (int)lesser(follower->waypoints.count - nearest, MAX_SIGHT);
  outlook->along = follower->state.along;
  outlook->speed = greater(sim->motion.speed, 0);
  outlook->boxes[0] = sim->footprint;
  for (int i = 1; i < outlook->count; i++)
    outlook->boxes[i] = (Footprint){outlook->points[i].position, waypoint_direction(follower, nearest + (uint32_t)i),
                                    sim->footprint.half_length, sim->footprint.half_width + SIDE_MARGIN};
  try_out_steering(sim, outlook);
}

Touch find_touch(const Outlook *outlook, int count, const Footprint *body) {
  double reach = norm2(body->half_length, body->half_width) +
                 norm2(outlook->boxes->half_length, outlook->boxes->half_width + SIDE_MARGIN);
  Touch touch = {-1, -1, INFINITY};
  for (int i = 0; i < count; i++) {
    double spare = plan_distance(outlook->boxes[i].centre, body->centre) - reach;
    if (spare <= 0 && footprints_overlap(&outlook->boxes[i], body)) {
      touch = (Touch){touch.first < 0 ? i : touch.first, i, 0};
      continue;
    }
    if (touch.first >= 0) break;
    double leap = clamp(spare * SKIP_SHARE, 0, MAX_SIGHT);
    touch.clearance = lesser(touch.clearance, leap);
    i += (int)leap;
  }
  return touch;
}

double gap_to_touch(const Outlook *outlook, int index, const Footprint *body) {
  if (!index) return 0;
  Footprint box = outlook->boxes[index];
  double free = 0, taken = 1;
  for (int i = 0; i < HALVINGS; i++) {
    double share = (free + taken) / 2;
    box.centre = between(outlook->boxes[index - 1].centre, outlook->boxes[index].centre, share);
    *(footprints_overlap(&box, body) ? &taken : &free) = share;
  }
  return mix(metres_to(outlook, index - 1), metres_to(outlook, index), free);
}

JunctionRun junction_run_after(const Outlook *outlook, int index) {
  JunctionRun run = {-1, -1};
  for (int i = 0; i < outlook->count; i++) {
    bool is_over = run.entry >= 0 && i - run.exit >= WAITING_ROOM;
    if (is_over && run.exit > index) return run;
    if (is_over) run.entry = -1;
    if (outlook->points[i].is_in_junction) run = (JunctionRun){run.entry < 0 ? i : run.entry, i + 1};
  }
  return run.exit > index ? run : (JunctionRun){-1, -1};
}

static bool can_wait_within(const Outlook *outlook, double room) {
  return room > -OVERSHOOT && braking_to_stop(outlook->speed, room + OVERSHOOT) <= FIRM_BRAKING;
}

double room_before_run(const Simulation *sim, const Outlook *outlook, JunctionRun run) {
  if (run.entry <= 0) return NAN;
  const StopLines *all = traffic_stop_lines(sim->traffic);
  double entry = outlook->points[run.entry - 1].along, room = room_before(outlook, entry);
  if (!can_wait_within(outlook, room)) return NAN;
  FOR_RANGE(i, SINCE(sim->follower.lines, 0)) {
    const LineAhead *line = &sim->follower.lines.items[i];
    if (all->lines.items[line->line].kind == XODR_SIGNAL_TRAFFIC_LIGHT && line->along > entry - LIGHT_REACH &&
        can_wait_within(outlook, room_before(outlook, line->along)))
      room = lesser(room, room_before(outlook, line->along));
  }
  return room;
}
