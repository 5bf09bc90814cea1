#include "sim/score/giving_way.h"

#include "sim/score/events.h"
#include "sim/score/gaps.h"
#include "sim/score/notes.h"
#include "sim/score/precedence.h"

#define MIN_SPEED 1.0 // Nobody hinders or is hindered at fewer m/s than this.
#define MIN_LEAD 1.5 // The ego must be out of the other's way this many seconds before that gets there.
#define HARD_BRAKING 3.0 // m/s²
#define BRAKING_LEAD 3.0 // A vehicle that brakes hard does so for an ego that is up to this many seconds ahead.
#define SETTLED_SECONDS 3.0 // Once the ego has stood for this long, the others must mind it.
#define CUT_IN_REACTION 1.0 // Whoever the ego cuts in on gets this many seconds before braking hard.
#define MIN_CUT_IN_GAP 3.0 // metres
#define MIN_CUT_IN_ASIDE 0.5 // The ego is entering another's way while it is this many metres off its middle.
// A crossing pedestrian has a right to a strip this many metres long and wide.
#define WALKING_REACH 4.0
#define WALKING_WIDTH 1.0
#define CROSSING_SECONDS 10.0 // A note that a pedestrian is crossing lapses after this long.
#define GROUP_SECONDS 2.0 // All whom the ego hinders within this many seconds make one event.
enum { MAX_WAY = 128 };

static void record_wrong(Simulation *sim, const RoadUser *user, xodr_cause cause) {
  bool is_known = recent_note(sim, user->id, NOTE_WRONGED, WRONGED_SECONDS) ||
                  was_just_found(sim, XODR_SCORE_GIVE_WAY, GROUP_SECONDS);
  take_note(sim, user->id, NOTE_WRONGED, cause);
  if (is_known) return;
  xodr_score_event event = event_here(sim, XODR_SCORE_GIVE_WAY, cause);
  event.other = user->id;
  event.other_kind = user->kind;
  record_event(sim, event);
}

static void meet_pedestrian(Simulation *sim, const RoadUser *user) {
  const Footprint *ego = &sim->footprint;
  Vec2 direction;
  if (fabs(sim->motion.speed) < MIN_SPEED ||
      plan_distance(user->box.centre, ego->centre) > WALKING_REACH + ego->half_length + ego->half_width ||
      !recent_note(sim, user->id, NOTE_CROSSING, CROSSING_SECONDS) || !is_crossing_road(sim, user, &direction))
    return;
  const Walker *walker = walker_behind(sim, user);
  double half = lesser(WALKING_REACH / 2, walker ? walker_way_across(walker).half_length : INFINITY);
  Footprint strip = {moved(user->box.centre, (Vec3){direction.x, direction.y, 0}, half), direction, half,
                     WALKING_WIDTH / 2};
  if (footprints_overlap(&strip, ego)) record_wrong(sim, user, XODR_CAUSE_PEDESTRIAN);
}

// Writes a vehicle's pose after each metre. A staged actor goes straight on. Traffic is not let into a junction that
// the ego has pushed into, so its whole plan counts. One that stops with ease for some other reason never comes too
// near.
static uint32_t expected_way(const Simulation *sim, const RoadUser *user, Footprint *way, uint32_t wanted) {
  if (user->vehicle != NONE) {
    double cleared = 0;
    return traffic_way_ahead(sim->traffic, user->vehicle, way, wanted, &cleared);
  }
  Vec2 ahead = xodr_vec2_unit(user->velocity);
  for (uint32_t i = 0; i < wanted; i++)
    way[i] = (Footprint){moved(user->box.centre, (Vec3){ahead.x, ahead.y, 0}, i), ahead, user->box.half_length,
                         user->box.half_width};
  return wanted;
}

static bool is_braking_hard(const Simulation *sim, const RoadUser *user) {
  Vehicle vehicle;
  return user->vehicle != NONE && traffic_vehicle(sim->traffic, user->vehicle, &vehicle) &&
         vehicle.acceleration < -HARD_BRAKING;
}

static double lead_needed(const Simulation *sim, const RoadUser *user) {
  return is_braking_hard(sim, user) ? BRAKING_LEAD : MIN_LEAD;
}

static double cut_in_gap(double closing) {
  return MIN_CUT_IN_GAP + stopping_distance(closing, CUT_IN_REACTION, HARD_BRAKING);
}

// Traffic brakes for an ego that is about to get in its way. For one that brakes hard, the ego therefore also takes up
// the ground that it can no longer stop short of. In a bend that lies along the chord of its arc.
static Footprint ground_taken(const Simulation *sim, const RoadUser *user) {
  Footprint box = sim->footprint;
  double half = is_braking_hard(sim, user) ? emergency_distance(sim->motion.speed) / 2 : 0;
  if (half > 0 && sim->motion.speed > MIN_SPEED)
    box.direction = direction_of(sim->motion.heading + half * sim->motion.yaw_rate / sim->motion.speed);
  box.centre = moved(box.centre, (Vec3){box.direction.x, box.direction.y, 0}, half);
  box.half_length += half;
  return box;
}

// The vehicle would reach the ground that the ego takes up now after `gap` metres of its way.
static void stand_in_way(Simulation *sim, const RoadUser *user, const Footprint *way, uint32_t gap) {
  const Footprint *ego = &sim->footprint, *meeting = &way[gap];
  double closing = xodr_vec2_length(user->velocity) - xodr_vec2_dot(ego_velocity(sim), meeting->direction);
  bool is_joining = xodr_vec2_dot(ego->direction, meeting->direction) > SAME_WAY_COSINE;
  double aside = seen_from(meeting->centre, meeting->direction, ego->centre).y;
  if (is_joining && fabs(aside) > MIN_CUT_IN_ASIDE && is_shifting_to(sim, -aside) && gap < cut_in_gap(closing))
    take_note(sim, user->id, NOTE_CUT_OFF, XODR_CAUSE_CUT_IN);
  if (closing < MIN_SPEED || !is_at_junction(sim)) return;
  bool is_pressed =
      gap < closing * lead_needed(sim, user) || (is_joining && gap < stopping_distance(closing, 0, HARD_BRAKING));
  if (!is_pressed) return;
  Precedence precedence = find_precedence(sim, way, gap + 1);
  if (precedence.ego_yields) record_wrong(sim, user, precedence.cause);
}

static void meet_vehicle(Simulation *sim, const RoadUser *user) {
  const Footprint *ego = &sim->footprint;
  double speed = xodr_vec2_length(user->velocity);
  if (speed < MIN_SPEED || seen_from(user->box.centre, user->velocity, ego->centre).x < 0) return;
  // Only as much of its way is read as the rules above could need.
  double own = xodr_vec2_length(ego_velocity(sim));
  double sight = greater((speed + own) * lead_needed(sim, user), cut_in_gap(speed - SAME_WAY_COSINE * own));
  Footprint way[MAX_WAY], taken = ground_taken(sim, user);
  double sizes = user->box.half_length + user->box.half_width + taken.half_length + taken.half_width;
  if (plan_distance(user->box.centre, taken.centre) > sight + sizes) return;
  uint32_t count = expected_way(sim, user, way, (uint32_t)lesser(sight + 1, MAX_WAY)), gap = 0;
  while (gap < count && !footprints_overlap(&way[gap], &taken)) gap++;
  if (gap < count) stand_in_way(sim, user, way, gap);
}

void judge_giving_way(Simulation *sim) {
  const ScoreState *state = &sim->score.state;
  if (run_time(sim) - state->standstill.moved_at > SETTLED_SECONDS) return;
  bool may_hinder_vehicles = is_at_junction(sim) || fabs(state->where.shift) > MIN_SHIFT;
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const RoadUser *user = &sim->around.items[i];
    if (user->kind == XODR_ACTOR_PEDESTRIAN) meet_pedestrian(sim, user);
    else if (may_hinder_vehicles && user->kind != XODR_ACTOR_OTHER) meet_vehicle(sim, user);
  }
}
