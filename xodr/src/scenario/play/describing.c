// Tells how a run stands.
#include "scenario/play/conditions.h"
#include "sim/digest.h"

xodr_run_status xodr_get_run_status(const xodr_scenario_run *run) {
  return (xodr_run_status){now(run), run->clock.is_finished};
}

uint64_t xodr_run_hash(const xodr_scenario_run *run) {
  const Script *script = run->script;
  uint64_t hash = run->sim ? xodr_sim_hash(run->sim) : 0;
  DIGEST_NUMBERS(&hash, (double)run->clock.ticks, (double)run->clock.serial, run->clock.is_finished);
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    const Body *it = &run->bodies[i];
    DIGEST_NUMBERS(&hash, it->is_present, it->spot.position.x, it->spot.position.y, it->spot.position.z,
                   it->spot.heading, it->speed, it->lamps_on, it->lamps_flashing);
  }
  FOR_RANGE(i, SINCE(script->elements, 0)) DIGEST_NUMBERS(&hash, run->elements[i].state);
  FOR_RANGE(i, SINCE(script->signals, 0)) DIGEST_NUMBERS(&hash, run->signals[i].aspect);
  FOR_RANGE(i, SINCE(script->variables, script->parameter_count))
    DIGEST_NUMBERS(&hash, or_else(run->values[i].number, 0));
  return hash;
}

// A body keeps to the lane that it is bound for, which need not be the one that it is on.
static xodr_match lane_of(const Map *map, const Spot *spot) {
  if (!spot->lane) return (xodr_match){0};
  CrossSection cross;
  cross_section_at(map, lane_section(map, spot_lane(map, spot)), spot->s, &cross);
  uint32_t slot = lane_slot_at(&cross, spot->t);
  if (slot == NONE) return (xodr_match){0};
  return (xodr_match){cross.section->lanes.first + slot + 1, spot->s, spot->t,
                      spot->t - lane_middle(&cross, slot),   0,       lane_surface(map, &cross, slot, spot->t)};
}

bool xodr_get_entity(const xodr_scenario_run *run, uint32_t index, xodr_entity *out) {
  if (index >= run->script->entities.count) return false;
  const Body *body = &run->bodies[index];
  Vec2 tilt = spot_tilt(run->map, &body->spot);
  Vec3 centre = footprint_of(run, body).centre;
  centre.z -= spec_of(run, body)->centre.x * sin(tilt.x);
  *out = (xodr_entity){.is_present = body->is_present,
                       .is_visible = !body->is_hidden,
                       .position = body->spot.position,
                       .footprint_centre = centre,
                       .heading = body->spot.heading,
                       .pitch = tilt.x,
                       .roll = tilt.y,
                       .speed = body->speed + 0.0,
                       .acceleration = body->speed_change,
                       .lane = lane_of(run->map, &body->spot),
                       .lamps_on = body->lamps_on,
                       .lamps_flashing = body->lamps_flashing,
                       .actor_id = body->actor_id};
  return true;
}

xodr_element_state xodr_get_element_state(const xodr_scenario_run *run, uint32_t index) {
  return index < run->script->elements.count ? run->elements[index].state : XODR_STATE_IDLE;
}

bool xodr_get_transition(const xodr_scenario_run *run, uint32_t index, xodr_transition *out) {
  if (index < run->transitions.count) *out = run->transitions.items[index];
  return index < run->transitions.count;
}

bool xodr_get_variable(const xodr_scenario_run *run, uint32_t index, xodr_variable *out) {
  const Script *script = run->script;
  if (index >= script->variables.count - script->parameter_count) return false;
  const Variable *variable = &script->variables.items[index + script->parameter_count];
  Value value = run->values[index + script->parameter_count];
  *out = (xodr_variable){script_text(script, variable->name), variable->type, script_text(script, value.text),
                         value.number};
  return true;
}

bool xodr_get_signal_state(const xodr_scenario_run *run, uint32_t index, xodr_signal_state *out) {
  const Script *script = run->script;
  if (index >= script->signals.count) return false;
  *out = (xodr_signal_state){script_text(script, script->signals.items[index]),
                             script_text(script, run->signals[index].text), run->signals[index].aspect};
  return true;
}

xodr_environment xodr_get_environment(const xodr_scenario_run *run) {
  xodr_environment environment = run->clock.environment.given;
  environment.name = script_text(run->script, run->clock.environment.name);
  environment.date_time = date_time_of(run);
  return environment;
}

bool xodr_get_run_diagnostic(const xodr_scenario_run *run, uint32_t index, xodr_scenario_diagnostic *out) {
  if (!describe_note(&run->notes, index, out)) return false;
  out->file = file_of(run->script, run->notes.list.items[index].source);
  return true;
}
