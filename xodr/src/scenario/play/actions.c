#include "scenario/play/actions.h"

#include "scenario/play/driver.h"
#include "scenario/play/endings.h"
#include "scenario/play/moving.h"
#include "scenario/play/skills.h"

#define STANDING 1e-3 // An entity stands below this many m/s.
#define MAX_COORDINATE 1e9

static const struct {
  Skill *begin, *go_on;
  Axis domain;
} SKILLS[DO_TELEPORT] = {
    [DO_SPEED] = {begin_speed, continue_speed, LONGITUDINAL},
    [DO_SPEED_PROFILE] = {begin_speed_profile, continue_speed_profile, LONGITUDINAL},
    [DO_KEEP_AHEAD] = {begin_keeping_ahead, continue_keeping_ahead, LONGITUDINAL},
    [DO_SYNCHRONIZE] = {begin_synchronizing, continue_synchronizing, LONGITUDINAL},
    [DO_LANE_CHANGE] = {begin_lane_change, continue_lane_change, LATERAL},
    [DO_LANE_OFFSET] = {begin_lane_offset, continue_lane_offset, LATERAL},
    [DO_KEEP_BESIDE] = {begin_keeping_beside, continue_keeping_beside, LATERAL},
    [DO_TRAJECTORY] = {begin_trajectory, continue_trajectory, LATERAL},
};

// The body must have a task in that domain.
static Job job_of(Run *run, Body *body, Axis domain, double metres) {
  Task *task = &body->tasks[domain];
  const Action *action = &run->script->actions.items[task->action];
  return (Job){
      run, body, task, action, action->entity == NONE ? NULL : &run->bodies[action->entity], run->options.tick, metres};
}

// ---- Starting and stopping

static void finish_task(Run *run, Task *task) {
  task->action = NONE;
  if (task->element == NONE) return;
  run->elements[task->element].pending--;
  settle_action(run, task->element);
}

static void start_task(Run *run, uint32_t index, Body *body, uint32_t element) {
  const Action *action = &run->script->actions.items[index];
  Axis domain = SKILLS[action->kind].domain;
  if (is_driven(run, body, domain) && action->kind != DO_TRAJECTORY) {
    add_note(&run->notes, &run->error, NOTE_UNREAD, action->source,
             "The driver of \"%.60s\" takes no notice of this action.", name_of(run, body));
    return;
  }
  if (domain == LATERAL && body->tractor != NONE) {
    REPORT(run, action->source, "\"%.60s\" is hitched, and so cannot steer.", name_of(run, body));
    return;
  }
  // A trajectory with times decides the speed too, and so cannot run beside an action that does.
  const Action *steering = action_of(run, &body->tasks[LATERAL]);
  if (is_timed(run, action)) interrupt(run, body, LONGITUDINAL);
  if (domain == LONGITUDINAL && steering && is_timed(run, steering)) interrupt(run, body, LATERAL);
  interrupt(run, body, domain);
  body->tasks[domain] = (Task){index, element};
  Job job = job_of(run, body, domain, 0);
  if (SKILLS[action->kind].begin(&job)) body->tasks[domain].action = NONE;
  else if (element != NONE) run->elements[element].pending++;
  body->speed = clamp(body->speed, -FASTEST, FASTEST);
}

void start_action(Run *run, uint32_t index, uint32_t entity, uint32_t element) {
  const Action *action = &run->script->actions.items[index];
  Body *body = entity == NONE ? NULL : &run->bodies[entity];
  if (body && !body->is_present)
    REPORT(run, action->source, "\"%.60s\" is not in the world, and so cannot act.", name_of(run, body));
  else if (body && action->kind < DO_TELEPORT) start_task(run, index, body, element);
  else act_at_once(run, action, body);
  if (element != NONE && action->kind == DO_LAMP) run->elements[element].ends_at = now(run) + action->value;
}

// ---- Ticks

// Returns whether the body has a task in this domain. One whose other entity has left the world ends.
static bool continue_task(Run *run, Body *body, Axis domain, double metres) {
  Task *task = &body->tasks[domain];
  if (task->action == NONE) return false;
  Job job = job_of(run, body, domain, metres);
  task->elapsed += job.seconds;
  bool is_orphaned = job.other && !job.other->is_present;
  if (is_orphaned || SKILLS[job.action->kind].go_on(&job)) finish_task(run, task);
  body->speed = clamp(body->speed, -FASTEST, FASTEST);
  return !is_orphaned;
}

// A tick's new speed holds for all of it, as in other players.
static void move_body(Run *run, Body *body) {
  double metres = body->speed * run->options.tick;
  if (is_driven(run, body, LATERAL)) {
    take_pose_from_driver(run, body);
    continue_task(run, body, LATERAL, 0);
  } else if (!continue_task(run, body, LATERAL, metres)) {
    move_on_lane(run, body, metres, 0);
  }
}

static double timer(double before, bool is_so, double seconds) {
  return !is_so ? -1 : before < 0 ? 0 : before + seconds;
}

static bool is_off_road(const Map *map, const Spot *spot) {
  xodr_query query = {spot->position.x, spot->position.y, spot->position.z, NAN, 0, spot->lane};
  xodr_match matches[4];
  uint32_t count = xodr_locate(map, &query, matches, LENGTH_OF(matches));
  for (uint32_t i = 0; i < count; i++) {
    LaneUse use = map_lane(map, matches[i].key)->use;
    if (use_carries_traffic(use) || use == USE_PARKING || use == USE_BIKING || use == USE_RESTRICTED) return false;
  }
  return true;
}

void measure_motion(Run *run, Body *body) {
  double seconds = run->options.tick;
  Vec3 at = body->spot.position, velocity = scaled(subtract(at, body->last_position), 1 / seconds);
  if (body->has_jumped) {
    Vec2 ahead = direction_of(body->spot.heading);
    body->velocity = velocity = (Vec3){ahead.x * body->speed, ahead.y * body->speed, 0};
  }
  body->acceleration = scaled(subtract(velocity, body->velocity), 1 / seconds);
  body->velocity = velocity;
  body->has_jumped = false;
  body->speed_change = (body->speed - body->last_speed) / seconds;
  body->standing = timer(body->standing, fabs(body->speed) < STANDING, seconds);
  if (run->watches_lanes) body->off_road = timer(body->off_road, is_off_road(run->map, &body->spot), seconds);
  if (!(fabs(at.x) + fabs(at.y) + fabs(at.z) + fabs(body->spot.heading) < MAX_COORDINATE))
    ABANDON(run, "invalid-scenario", spec_of(run, body)->source, "\"%.60s\" has left the world for good.",
            name_of(run, body));
}

// Each step is made for all before the next, so that an entity's place in the file matters little.
void move_entities(Run *run) {
  Body *end = run->bodies + run->script->entities.count;
  for (Body *body = run->bodies; body < end; body++) {
    body->last_speed = body->speed;
    body->last_position = body->spot.position;
    body->stuck = timer(body->stuck, body->stuck >= 0 && !body->has_left_dead_end, run->options.tick);
    body->has_left_dead_end = false;
    if (is_driven(run, body, LONGITUDINAL)) take_speed_from_driver(run, body);
    else if (body->is_present) continue_task(run, body, LONGITUDINAL, 0);
  }
  for (Body *body = run->bodies; body < end; body++) {
    if (body->is_present && body->tractor == NONE) move_body(run, body);
  }
  for (Body *body = run->bodies; body < end; body++) {
    for (Axis domain = LONGITUDINAL; domain <= LATERAL; domain++) {
      const Action *action = action_of(run, &body->tasks[domain]);
      if (!action || action->has_limits || (action->kind != DO_KEEP_AHEAD && action->kind != DO_KEEP_BESIDE)) continue;
      Job job = job_of(run, body, domain, 0);
      keep_rigidly(&job);
    }
    if (body->is_present && body->tractor == NONE) pull_trailers(run, body, false);
  }
  for (Body *body = run->bodies; body < end; body++) {
    if (!body->is_present) continue;
    body->odometer += fabs(body->speed) * run->options.tick;
    measure_motion(run, body);
  }
}
