#include "scenario/play/driver.h"

#include <xodr/unstable/sim.h>

#include "scenario/play/endings.h"
#include "scenario/play/moving.h"
#include "scenario/play/signals.h"
#include "scenario/play/tracks.h"
#include "sim/follower/follower.h"
#include "sim/options.h"
#include "sim/score/score.h"
#include "sim/simulation.h"

#define SMALLEST 0.01 // The simulation takes sizes from this many metres
#define LARGEST 100.0 // up to this many.
#define WAY_SPACING 2.0 // The simulation knows the way ahead by points this many metres apart.
#define SHORT_WAY 1000.0 // It gets more of them once only this many metres are left.
#define DRIVERS_RADAR 150.0 // Scenarios are often fast, so the radar reaches this many metres.
enum { WAY_POINTS = 1500 };

// ---- The way ahead

static uint32_t points_on_track(const Run *run, const Body *body, double spacing, Vec3 *points, uint32_t capacity) {
  const Task *task = &body->tasks[LATERAL];
  const Track *track = track_followed(run, body);
  const Trajectory *trajectory = &run->script->trajectories.items[action_of(run, task)->target];
  double length = track_length(track);
  uint32_t count = 0;
  for (bool is_last = false; count < capacity && !is_last; count++) {
    double along = task->progress + task->side * spacing * count;
    if (trajectory->is_closed && length > 0) along -= length * floor(along / length);
    else is_last = task->side > 0 ? along >= length : along <= 0;
    points[count] = point_along(track, trajectory, along).position;
  }
  return count;
}

uint32_t xodr_run_way_ahead(const xodr_scenario_run *run, double spacing, xodr_point *points, uint32_t capacity) {
  if (run->options.driven == NONE || !(spacing > 0 && spacing <= SHORT_WAY)) return 0;
  const Body *body = &run->bodies[run->options.driven];
  if (track_followed(run, body)) return points_on_track(run, body, spacing, points, capacity);
  if (!body->spot.lane) return 0;
  Cursor cursor = cursor_at(run, body, false);
  if (is_driven(run, body, LATERAL)) cursor.left = 0;
  uint32_t count = 0;
  for (double rest = 0; count < capacity && rest < spacing / 2; count++) {
    Spot spot = spot_at_cursor(run->map, &cursor);
    points[count] = spot.position;
    rest = advance_cursor(run->map, &cursor, spacing / spot.stretch);
  }
  return count;
}

// The sensors and the follower get the way. The score does not, since the storyboard and not a goal ends the run.
static void tell_way(Run *run, const Body *body) {
  Simulation *sim = run->sim;
  bool is_followed = run->options.has_follower && is_driven(run, body, LONGITUDINAL);
  bool has_plan = is_followed || track_followed(run, body) || run->courses[entity_of(run, body)].count;
  Vec3 *points = allocate_zeroed(&run->error, WAY_POINTS, sizeof *points);
  uint32_t count = points && has_plan ? xodr_run_way_ahead(run, WAY_SPACING, points, WAY_POINTS) : 0;
  xodr_route route = {.points = points, .point_count = count};
  know_route(&sim->known_route, &sim->error, count > 1 ? &route : NULL, sim->footprint.centre, sim->motion.heading);
  if (is_followed && count > 1) xodr_sim_follow(sim, points, count, NULL);
  else if (is_following(sim)) xodr_sim_control(sim, &(xodr_control){0}, NULL);
  score_route(sim, NULL, 0);
  run->clock.has_new_plan = false;
  run->clock.has_long_way = count == WAY_POINTS;
  free(points);
}

// ---- The driven entity

void hand_over(Run *run, Body *body) {
  if (is_driven(run, body, LONGITUDINAL)) interrupt(run, body, LONGITUDINAL);
  if (is_driven(run, body, LATERAL) && !track_followed(run, body)) interrupt(run, body, LATERAL);
  run->clock.has_new_plan = true;
}

void take_speed_from_driver(const Run *run, Body *body) { body->speed = run->sim->motion.speed; }

void take_pose_from_driver(Run *run, Body *body) {
  const Motion *motion = &run->sim->motion;
  Vec3 centre = spec_of(run, body)->centre;
  Vec2 shift = rotate2((Vec2){centre.x, centre.y}, direction_of(motion->heading));
  Spot spot = {
      {motion->position.x - shift.x, motion->position.y - shift.y, body->spot.position.z}, motion->heading, NAN, NAN};
  bind_spot(run->map, &spot, run->sim->lane.key, true);
  set_spot(run, body, spot);
  body->stuck = !spot.lane ? greater(body->stuck, 0) : -1;
}

// The ego goes where the scenario has put it, unless the driver alone has moved it.
static void update_ego(Run *run, const Body *body) {
  Simulation *sim = run->sim;
  Motion *motion = &sim->motion;
  if (!is_driven(run, body, LATERAL) || body->was_put) {
    Footprint box = footprint_of(run, body);
    double turn = wrap_angle(body->spot.heading - atan2(sim->footprint.direction.y, sim->footprint.direction.x));
    *motion =
        (Motion){{box.centre.x, box.centre.y}, body->spot.heading, .yaw_rate = body->was_put ? 0 : turn / sim->tick};
    sim->footprint.centre.z = box.centre.z;
    if (body->was_put && body->spot.lane) sim->lane_trail = (LaneTrail){way_faced(body), body->spot.s, NONE};
  }
  motion->speed = body->speed;
}

// ---- The others

static xodr_actor actor_of(const Run *run, const Body *body) {
  const EntitySpec *spec = spec_of(run, body);
  return (xodr_actor){.kind = spec->kind,
                      .position = footprint_of(run, body).centre,
                      .heading = body->spot.heading,
                      .speed = body->speed,
                      .length = clamp(spec->size.x, SMALLEST, LARGEST),
                      .width = clamp(spec->size.y, SMALLEST, LARGEST),
                      .height = clamp(spec->size.z, SMALLEST, LARGEST)};
}

// The driven entity's own trailers are left out, since it touches them.
static bool is_actor(const Run *run, const Body *body) {
  for (uint32_t ahead = entity_of(run, body); ahead != NONE; ahead = run->bodies[ahead].tractor) {
    if (ahead == run->options.driven) return false;
  }
  return body->is_present && !body->is_unsensed;
}

static void update_actor(Run *run, Body *body) {
  xodr_actor actor = actor_of(run, body);
  if (is_actor(run, body) && body->actor_id) {
    xodr_sim_set_actor(run->sim, body->actor_id, &actor, NULL);
  } else if (is_actor(run, body)) {
    body->actor_id = xodr_sim_add_actor(run->sim, &actor, NULL);
  } else if (body->actor_id) {
    xodr_sim_remove_actor(run->sim, body->actor_id, NULL);
    body->actor_id = 0;
  }
}

void update_world(Run *run) {
  Simulation *sim = run->sim;
  if (failed(&run->error)) return;
  FOR_RANGE(i, SINCE(run->script->entities, 0)) update_actor(run, &run->bodies[i]);
  sim->friction = run->clock.environment.given.friction;
  if (!sim->has_ego) return;
  Body *body = &run->bodies[run->options.driven];
  update_ego(run, body);
  bool is_short = run->clock.has_long_way && xodr_sim_distance_to_goal(sim) < SHORT_WAY;
  if (run->clock.has_new_plan || body->was_put || is_short) {
    land_ego(sim);
    tell_way(run, body);
  }
  body->was_put = false;
  if (!body->is_present) run->clock.is_finished = true;
}

static EgoStart ego_start(const Run *run, const Body *body, xodr_chassis *chassis) {
  const EntitySpec *spec = spec_of(run, body);
  xodr_actor actor = actor_of(run, body);
  xodr_sim_options least = xodr_sim_least(), most = xodr_sim_most();
  chassis->wheelbase =
      clamp(or_else(spec->wheelbase, chassis->wheelbase), least.chassis.wheelbase, most.chassis.wheelbase);
  chassis->mass = clamp(or_else(spec->mass, chassis->mass), least.chassis.mass, most.chassis.mass);
  return (EgoStart){actor.position, actor.heading,   actor.speed, actor.length,
                    actor.width,    way_faced(body), body->spot.s};
}

void start_world(Run *run) {
  const xodr_run_options *own = &run->options;
  bool has_ego = own->driven != NONE;
  Body *driven = &run->bodies[has_ego ? own->driven : 0];
  if (has_ego && !(driven->is_present && driven->spot.lane))
    fail(&run->error, "invalid-argument", 0, "\"%.60s\" cannot be driven, since it does not start on a road.",
         name_of(run, driven));
  if (failed(&run->error) || (!has_ego && !own->vehicles)) return;
  ARRAY(xodr_actor) actors = {0};
  FOR_RANGE(i, SINCE(run->script->entities, 0)) {
    if (!is_actor(run, &run->bodies[i])) continue;
    run->bodies[i].actor_id = XODR_FIRST_ACTOR_ID + actors.count;
    PUSH(&run->error, actors, actor_of(run, &run->bodies[i]));
  }
  xodr_sim_options options = xodr_sim_defaults();
  options.seed = own->seed;
  options.vehicles = own->vehicles;
  options.tick = own->tick;
  options.mix = own->mix;
  options.actors = actors.items;
  options.actor_count = actors.count;
  options.radar.range = DRIVERS_RADAR;
  EgoStart start = has_ego ? ego_start(run, driven, &options.chassis) : (EgoStart){0};
  xodr_error error = {0};
  if (!failed(&run->error) && require_sim_options(&error, &options))
    run->sim = start_simulation(run->map, options, has_ego ? &start : NULL, &error);
  free(actors.items);
  if (failed(&error)) run->error = error;
  if (!run->sim) return;
  // The entities know nothing of cycles that the scenario does not state, so only background traffic brings those.
  if (!own->vehicles) traffic_stop_cycles(run->sim->traffic);
  FOR_RANGE(i, SINCE(run->script->signals, 0)) show_signal(run, i);
  if (has_ego) hand_over(run, driven);
}
