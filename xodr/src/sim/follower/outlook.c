#include "sim/follower/outlook.h"

// All of these are in metres.
#define SIDE_MARGIN 0.2 // It keeps this much free on each side.
#define REJOINING 8.0 // An ego that is off its waypoints is back on them after this.
#define WAITING_ROOM 8.0 // It can wait between two junctions that are this far apart.
#define LIGHT_REACH 15.0 // A light's line this near to a junction is the place to wait for that.
#define OVERSHOOT 1.0 // It may come this much beyond the place where it meant to wait.

#define SKIP_SHARE 0.4 // A search leaps this share of the way to a body, and so cannot miss it.
enum { HALVINGS = 4 };

void look_ahead(const Simulation *sim, Outlook *outlook) {
  const Follower *follower = &sim->follower;
  uint32_t nearest = follower->state.nearest;
  outlook->points = follower->waypoints.items + nearest;
  outlook->count = (int)lesser(follower->waypoints.count - nearest, MAX_SIGHT);
  outlook->along = follower->state.along;
  outlook->speed = greater(sim->motion.speed, 0);
  Vec2 ahead = waypoint_direction(follower, nearest);
  double aside = point_seen_from(&(Footprint){outlook->points->position, ahead}, sim->footprint.centre).y;
  outlook->boxes[0] = sim->footprint;
  for (int i = 1; i < outlook->count; i++) {
    Vec3 centre = moved(outlook->points[i].position, (Vec3){-ahead.y, ahead.x}, aside * greater(1 - i / REJOINING, 0));
    outlook->boxes[i] = (Footprint){centre, waypoint_direction(follower, nearest + (uint32_t)i), EGO_LENGTH / 2,
                                    EGO_WIDTH / 2 + SIDE_MARGIN};
  }
}

Touch find_touch(const Outlook *outlook, int count, const Footprint *body) {
  double reach = norm2(body->half_length, body->half_width) + norm2(EGO_LENGTH / 2, EGO_WIDTH / 2 + SIDE_MARGIN);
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
