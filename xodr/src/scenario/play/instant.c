// The actions that take no time.
#include "scenario/play/actions.h"
#include "scenario/play/courses.h"
#include "scenario/play/driver.h"
#include "scenario/play/endings.h"
#include "scenario/play/moving.h"
#include "scenario/play/positions.h"
#include "scenario/play/signals.h"

// ---- Trailers

void hitch_trailer(Run *run, Body *body, uint32_t trailer) {
  if (body->trailer != NONE) {
    run->bodies[body->trailer].tractor = NONE;
    run->bodies[body->trailer].speed = 0;
  }
  body->trailer = NONE;
  if (trailer == NONE) return;
  for (uint32_t ahead = entity_of(run, body); ahead != NONE; ahead = run->bodies[ahead].tractor) {
    if (ahead != trailer) continue;
    REPORT(run, spec_of(run, body)->source, "\"%.60s\" cannot pull itself.", name_of(run, body));
    return;
  }
  Body *pulled = &run->bodies[trailer];
  if (pulled->tractor != NONE) run->bodies[pulled->tractor].trailer = NONE;
  pulled->tractor = entity_of(run, body);
  body->trailer = trailer;
}

// A trailer's axle heads for the hitch, and stays a drawbar's length from it.
void pull_trailers(Run *run, const Body *body, bool is_straight) {
  for (; body->trailer != NONE; body = &run->bodies[body->trailer]) {
    Body *trailer = &run->bodies[body->trailer];
    Vec2 ahead = direction_of(body->spot.heading);
    Vec3 hitch = moved(body->spot.position, (Vec3){ahead.x, ahead.y, 0}, spec_of(run, body)->hitch);
    Vec3 pull = subtract(hitch, trailer->spot.position);
    bool is_in_line = is_straight || !trailer->is_placed || norm2(pull.x, pull.y) == 0;
    Spot spot = {.heading = is_in_line ? body->spot.heading : atan2(pull.y, pull.x), NAN, NAN};
    Vec2 along = direction_of(spot.heading);
    spot.position = moved(hitch, (Vec3){along.x, along.y, 0}, -spec_of(run, trailer)->coupler);
    bind_spot(run->map, &spot, trailer->spot.lane, true);
    set_spot(run, trailer, spot);
    trailer->has_jumped = trailer->has_jumped || is_in_line;
    trailer->is_present = true;
    trailer->speed = body->speed * xodr_vec2_dot(ahead, along);
  }
}

// ---- Entities

static void teleport(Run *run, Body *body, uint32_t position) {
  put_body(run, body, resolve_position(run, position));
  pull_trailers(run, body, true);
}

static void remove_entity(Run *run, Body *body) {
  for (; body; body = body->trailer == NONE ? NULL : &run->bodies[body->trailer]) {
    body->is_present = false;
    interrupt(run, body, LONGITUDINAL);
    interrupt(run, body, LATERAL);
  }
}

static void change_presence(Run *run, const Action *action) {
  Body *body = &run->bodies[action->entity];
  bool is_added = action->kind == DO_ADD_ENTITY;
  if (body->is_present == is_added && run->has_begun) {
    REPORT(run, action->source,
           is_added ? "\"%.60s\" is in the world already." : "\"%.60s\" is not in the world, and so cannot act.",
           name_of(run, body));
  } else if (is_added) {
    body->is_present = true;
    teleport(run, body, action->position);
  } else {
    if (body->tractor != NONE) hitch_trailer(run, &run->bodies[body->tractor], NONE);
    remove_entity(run, body);
  }
}

static void set_course(Run *run, const Action *action, Body *body) {
  Course *own = &run->courses[entity_of(run, body)];
  own->count = body->leg = 0;
  body->turns_at_random = action->kind == DO_RANDOM_ROUTE;
  body->is_circuit = action->kind == DO_ASSIGN_ROUTE && run->script->routes.items[action->target].is_closed;
  run->clock.has_new_plan = true;
  if (action->kind == DO_ACQUIRE_POSITION) {
    Spot goal = resolve_position(run, action->position);
    if (!extend_course(run, own, &body->spot, &goal, BY_LENGTH))
      REPORT(run, action->source, "No way leads to this waypoint.");
  } else if (action->kind == DO_ASSIGN_ROUTE) {
    const Course *course = course_of_route(run, action->target, own);
    for (uint32_t i = 0; course != own && i < course->count; i++) PUSH(&run->error, *own, course->items[i]);
  }
  uint32_t leg = body->spot.lane ? find_leg(run->map, own, way_faced(body), 0) : NONE;
  if (leg != NONE) body->leg = leg;
}

static bool switched(bool before, Switching switching) {
  return switching == UNCHANGED ? before : switching != SWITCH_OFF;
}

static void switch_lamp(Body *body, const Action *action) {
  uint32_t bit = action->target == NONE ? 0 : 1U << action->target;
  body->lamps_on = (body->lamps_on & ~bit) | (action->switches[0] == SWITCH_ON ? bit : 0);
  body->lamps_flashing = (body->lamps_flashing & ~bit) | (action->switches[0] == SWITCH_FLASHING ? bit : 0);
}

static void act_on_body(Run *run, const Action *action, Body *body) {
  switch (action->kind) {
  case DO_TELEPORT:
    if (run->has_begun) interrupt(run, body, LATERAL);
    teleport(run, body, action->position);
    break;
  case DO_CONTROLLER:
    for (Axis domain = LONGITUDINAL; domain <= LATERAL; domain++)
      body->is_active[domain] = switched(body->is_active[domain], action->switches[domain]);
    hand_over(run, body);
    break;
  case DO_VISIBILITY:
    body->is_hidden = !switched(!body->is_hidden, action->switches[0]);
    body->is_unsensed = !switched(!body->is_unsensed, action->switches[1]);
    break;
  case DO_LAMP: switch_lamp(body, action); break;
  case DO_TRAILER:
    hitch_trailer(run, body, action->entity);
    pull_trailers(run, body, false);
    break;
  default: set_course(run, action, body);
  }
}

// ---- The world

static void change_environment(Run *run, const EnvironmentSpec *given) {
  EnvironmentSpec *own = &run->clock.environment;
  xodr_environment *it = &own->given;
  own->name = given->name;
  if (!isnan(given->given.date_time)) {
    own->is_clock_running = given->is_clock_running;
    run->clock.clock_set_at = now(run);
  }
#define TAKE_IF_GIVEN(member) it->member = or_else(given->given.member, it->member)
  TAKE_IF_GIVEN(date_time);
  TAKE_IF_GIVEN(sun_azimuth);
  TAKE_IF_GIVEN(sun_elevation);
  TAKE_IF_GIVEN(illuminance);
  TAKE_IF_GIVEN(visual_range);
  TAKE_IF_GIVEN(cloud_cover);
  TAKE_IF_GIVEN(precipitation_intensity);
  TAKE_IF_GIVEN(friction);
#undef TAKE_IF_GIVEN
  if (given->given.precipitation) it->precipitation = given->given.precipitation;
}

static void modify_variable(Run *run, const Action *action) {
  Value *value = &run->values[action->target];
  double number = action->kind == DO_ADD_TO_VARIABLE ? value->number + action->value : value->number * action->value;
  *value = (Value){0, run->script->variables.items[action->target].type == XODR_VALUE_INT ? trunc(number) : number};
}

void act_at_once(Run *run, const Action *action, Body *body) {
  switch (action->kind) {
  case DO_NOTHING: break;
  case DO_ADD_ENTITY:
  case DO_DELETE_ENTITY: change_presence(run, action); break;
  case DO_SET_VARIABLE: run->values[action->target] = action->setting; break;
  case DO_ADD_TO_VARIABLE:
  case DO_MULTIPLY_VARIABLE: modify_variable(run, action); break;
  case DO_ENVIRONMENT: change_environment(run, &run->script->environments.items[action->target]); break;
  case DO_SIGNAL_STATE: set_signal(run, (SignalSetting){action->target, action->setting.text, action->aspect}); break;
  case DO_SIGNAL_PHASE: enter_phase(run, action->target, now(run)); break;
  default:
    if (body) act_on_body(run, action, body);
  }
}
