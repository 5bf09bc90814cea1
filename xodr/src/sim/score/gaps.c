// Everyone is placed along and across the ego's path, so that an oncoming car in a bend is not on a collision course.
#include "sim/score/gaps.h"

#include "sim/score/lane_path.h"
#include "sim/score/notes.h"

#define MAX_TIME_TO_COLLISION 10.0 // Times of more seconds than this are not measured.
#define MIN_HEADWAY_SPEED 2.0 // Below this many m/s, the ego has no headway.
#define MIN_WALKING_SPEED 0.3 // m/s
#define CROSSING_SINE 0.5 // A staged pedestrian crosses a lane if the sine of their angle to it is above this.
#define CROSSING_SIGHT 15.0 // Pedestrians are noted up to this many metres beside the path.
enum { MAX_PLAN = 128 }; // This many metres of a vehicle's plan are read.

// How another road user lies to the ego, along and across the path.
typedef struct {
  Vec2 apart; // This leads from the ego's centre to the other's.
  Vec2 touching; // They touch when their centres are this near.
  Vec2 velocity; // This is the other's own.
} Bearing;

bool is_crossing_road(const Simulation *sim, const RoadUser *user, Vec2 *direction) {
  const Walker *walker = walker_behind(sim, user);
  if (walker) {
    *direction = walker_way_across(walker).direction;
    return walker->state == XODR_PEDESTRIAN_CROSSING;
  }
  if (user->kind != XODR_ACTOR_PEDESTRIAN || xodr_vec2_length(user->velocity) < MIN_WALKING_SPEED) return false;
  *direction = xodr_vec2_unit(user->velocity);
  Vec3 at = user->box.centre;
  xodr_match match;
  return fabs(in_frame(*direction, sim->footprint.direction).y) > CROSSING_SINE &&
         xodr_locate(sim->map, &(xodr_query){at.x, at.y, at.z, NAN, .traffic_only = true}, &match, 1) &&
         fabs(match.position.z - at.z) <= LEVEL_HEIGHT;
}

static Bearing bearing_of(const Simulation *sim, PathPlace ego, const Footprint *box, Vec2 velocity) {
  PathPlace place = place_on_path(&sim->score.state.path, box->centre, ego.along);
  return (Bearing){{place.along - ego.along, place.across - ego.across},
                   {footprint_reach(box, place.direction) + sim->footprint.half_length,
                    footprint_reach(box, left_of(place.direction)) + sim->footprint.half_width},
                   in_frame(velocity, place.direction)};
}

static bool is_in_path(const Bearing *bearing) { return fabs(bearing->apart.y) < bearing->touching.y; }

// Narrows a span of time to that in which two overlap on one axis.
static void keep_overlap(double apart, double touching, double speed, double *from, double *to) {
  if (speed == 0) {
    if (fabs(apart) >= touching) *from = INFINITY;
    return;
  }
  double first = (-touching - apart) / speed, second = (touching - apart) / speed;
  *from = greater(lesser(first, second), *from);
  *to = lesser(greater(first, second), *to);
}

static double time_to_collision(const Bearing *bearing, double ego_speed) {
  double from = 0, to = MAX_TIME_TO_COLLISION;
  keep_overlap(bearing->apart.x, bearing->touching.x, bearing->velocity.x - ego_speed, &from, &to);
  keep_overlap(bearing->apart.y, bearing->touching.y, bearing->velocity.y, &from, &to);
  return from <= to ? from : INFINITY;
}

// Traffic and the run's pedestrians have plans, which may be to turn off or to wait before they get into the path.
static bool will_enter_path(const Simulation *sim, PathPlace ego, const RoadUser *user, double seconds) {
  const Walker *walker = walker_behind(sim, user);
  if (walker) return walker->state == XODR_PEDESTRIAN_CROSSING;
  if (user->vehicle == NONE) return true;
  Footprint plan[MAX_PLAN];
  double cleared = 0, metres = ceil(xodr_vec2_length(user->velocity) * seconds);
  if (metres >= MAX_PLAN) return false;
  uint32_t wanted = (uint32_t)metres + 1;
  traffic_way_ahead(sim->traffic, user->vehicle, plan, 1, &cleared);
  if (cleared < metres || traffic_way_ahead(sim->traffic, user->vehicle, plan, wanted, &cleared) < wanted) return false;
  Bearing then = bearing_of(sim, ego, &plan[wanted - 1], user->velocity);
  return is_in_path(&then);
}

static void take_notes(Simulation *sim, const RoadUser *user, const Bearing *bearing, double gap) {
  const ScoreState *state = &sim->score.state;
  double speed = sim->motion.speed;
  Vec2 direction;
  if (user->kind == XODR_ACTOR_PEDESTRIAN && fabs(bearing->apart.y) < CROSSING_SIGHT &&
      gap > emergency_distance(speed) && is_crossing_road(sim, user, &direction))
    take_note(sim, user->id, NOTE_CROSSING, XODR_CAUSE_NONE);
  // Nobody has cut in who was there from the start, or whom the ego has steered towards.
  bool is_first_look = run_time(sim) < 2 * state->period;
  if (is_in_path(bearing) &&
      (is_first_look || gap > emergency_distance(speed - bearing->velocity.x) ||
       is_shifting_to(sim, bearing->apart.y) || recent_note(sim, user->id, NOTE_IN_VIEW, IN_VIEW_SECONDS)))
    take_note(sim, user->id, NOTE_IN_VIEW, XODR_CAUSE_NONE);
}

static void measure_gap(Simulation *sim, PathPlace ego, const RoadUser *user) {
  ScoreState *state = &sim->score.state;
  xodr_measures *measures = &state->measures;
  Bearing bearing = bearing_of(sim, ego, &user->box, user->velocity);
  if (!(bearing.apart.x > 0) || isinf(bearing.apart.x)) return;
  double gap = greater(bearing.apart.x - bearing.touching.x, 0), speed = sim->motion.speed;
  take_notes(sim, user, &bearing, gap);
  if (is_in_path(&bearing)) state->room_ahead = lesser(gap, state->room_ahead);
  // Boxes that are turned against the path seem larger along and across it, and may seem to touch when they do not.
  if (gap == 0 && is_in_path(&bearing)) return;
  bool is_leading = is_in_path(&bearing) && bearing.velocity.x + STANDING_SPEED > fabs(bearing.velocity.y);
  if (is_leading && speed >= MIN_HEADWAY_SPEED) measures->min_headway = lesser(gap / speed, measures->min_headway);
  double seconds = speed > STANDING_SPEED ? time_to_collision(&bearing, speed) : INFINITY;
  if (seconds < measures->min_time_to_collision && (is_leading || will_enter_path(sim, ego, user, seconds)))
    measures->min_time_to_collision = seconds;
}

// Whether someone is near enough to be noted, or to beat the least values so far.
static bool may_matter(const Simulation *sim, const RoadUser *user) {
  const xodr_measures *measures = &sim->score.state.measures;
  double speed = greater(sim->motion.speed, 0), closing = speed + xodr_vec2_length(user->velocity);
  double gap = plan_distance(user->box.centre, sim->footprint.centre) - user->box.half_length - user->box.half_width -
               sim->footprint.half_length - sim->footprint.half_width;
  return gap < ROOM_REACH + emergency_distance(closing) ||
         (speed >= MIN_HEADWAY_SPEED && gap < speed * measures->min_headway) ||
         (speed > STANDING_SPEED && gap < closing * lesser(measures->min_time_to_collision, MAX_TIME_TO_COLLISION));
}

void measure_gaps(Simulation *sim) {
  PathPlace ego = {0};
  bool has_path = false;
  sim->score.state.room_ahead = INFINITY;
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const RoadUser *user = &sim->around.items[i];
    if (seen_from(sim->footprint.centre, sim->footprint.direction, user->box.centre).x <= 0 || !may_matter(sim, user))
      continue;
    if (!has_path) ego = renew_lane_path(sim);
    has_path = true;
    measure_gap(sim, ego, user);
  }
}
