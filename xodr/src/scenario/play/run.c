// Starts a run, steps it, and frees it.
#include "scenario/play/actions.h"
#include "scenario/play/driver.h"
#include "scenario/play/positions.h"
#include "scenario/play/signals.h"
#include "scenario/play/storyboard.h"
#include "sim/digest.h"
#include "sim/simulation.h"

#define SHORTEST_TICK 0.0001
#define LONGEST_TICK 0.1

xodr_run_options xodr_run_defaults(void) {
  return (xodr_run_options){.tick = 0.01, .seed = 1, .mix = xodr_sim_defaults().mix, .driven = NONE};
}

static bool require_run_options(xodr_error *error, const Script *script, const xodr_run_options *options) {
  if (!(options->tick >= SHORTEST_TICK && options->tick <= LONGEST_TICK))
    fail(error, "invalid-argument", 0, "%s must be from %g to %g, not %g.", "tick", SHORTEST_TICK, LONGEST_TICK,
         options->tick);
  return require(error, options->driven == NONE || options->driven < script->entities.count,
                 "The driven entity must be one of the scenario's.") &&
         require(error, (unsigned)options->controls <= XODR_CONTROLS_NONE, "The controls must be an xodr_controls.");
}

static bool allocate_state(Run *run) {
  const Script *script = run->script;
#define ALLOCATE(member, count) run->member = allocate_zeroed(&run->error, count, sizeof *run->member)
  ALLOCATE(bodies, script->entities.count);
  ALLOCATE(courses, script->entities.count);
  ALLOCATE(own_tracks, script->entities.count);
  ALLOCATE(elements, script->elements.count);
  ALLOCATE(conditions, script->conditions.count);
  ALLOCATE(triggered, script->members.count);
  ALLOCATE(values, script->variables.count);
  ALLOCATE(signals, script->signals.count);
  ALLOCATE(controllers, script->controllers.count);
  ALLOCATE(fixed_spots, script->positions.count);
  ALLOCATE(has_fixed_spot, script->positions.count);
  ALLOCATE(fixed_tracks, script->trajectories.count);
  ALLOCATE(fixed_courses, script->routes.count);
#undef ALLOCATE
  return !failed(&run->error);
}

static void set_first_state(Run *run) {
  const Script *script = run->script;
  const xodr_run_options *options = &run->options;
  run->identity = script->identity ^ options->seed;
  DIGEST_NUMBERS(&run->identity, options->tick, options->vehicles, options->driven, options->controls,
                 options->has_follower);
  run->clock.random.state = options->seed;
  run->clock.environment.given =
      (xodr_environment){NULL, NAN, NAN, NAN, NAN, NAN, NAN, XODR_PRECIPITATION_UNKNOWN, NAN, 1};
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    bool is_active = !script->entities.items[i].awaits_activation;
    run->bodies[i] = (Body){.spot = {.pitch = NAN, .roll = NAN},
                            .standing = -1,
                            .stuck = -1,
                            .off_road = -1,
                            .tasks = {{NONE, NONE}, {NONE, NONE}},
                            .is_active = {is_active, is_active},
                            .tractor = NONE,
                            .trailer = NONE};
  }
  FOR_RANGE(i, SINCE(script->variables, 0)) run->values[i] = script->variables.items[i].value;
  FOR_RANGE(i, SINCE(script->conditions, 0)) {
    run->watches_lanes = run->watches_lanes || script->conditions.items[i].kind == IF_OFF_ROAD;
    run->watches_ends = run->watches_ends || script->conditions.items[i].kind == IF_END_OF_ROAD;
  }
}

static void begin(Run *run) {
  const Script *script = run->script;
  set_first_state(run);
  // What is wrong with a position that depends on nothing is reported before it is needed.
  for (uint32_t i = 0; i < script->positions.count && !failed(&run->error); i++) {
    if (script->positions.items[i].is_fixed) resolve_position(run, i);
  }
  if (failed(&run->error)) return;
  start_controllers(run);
  play_init(run);
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    Body *body = &run->bodies[i];
    body->last_speed = body->speed;
    body->has_jumped = true;
    measure_motion(run, body);
  }
  run->has_begun = true;
  start_world(run);
  if (failed(&run->error)) return;
  start_storyboard(run);
  step_storyboard(run);
  if (run->sim) update_world(run);
  if (run->sim) begin_step(run->sim);
}

static bool is_run_sound(Run *run, xodr_error *error) {
  if (run->sim && !failed(&run->error)) is_sound(run->sim, &run->error);
  if (error) *error = run->error;
  return !failed(&run->error);
}

xodr_scenario_run *xodr_run_create(const xodr_scenario *scenario, const xodr_run_options *options, xodr_error *error) {
  error = CLEARED(error);
  xodr_run_options chosen = options ? *options : xodr_run_defaults();
  Run *run = require_run_options(error, scenario, &chosen) ? allocate_zeroed(error, 1, sizeof *run) : NULL;
  if (!run) return NULL;
  run->script = scenario;
  run->map = scenario->map;
  run->options = chosen;
  if (allocate_state(run)) begin(run);
  if (is_run_sound(run, error)) return run;
  xodr_run_free(run);
  return NULL;
}

void xodr_run_free(xodr_scenario_run *run) {
  if (!run) return;
  const Script *script = run->script;
  for (uint32_t i = 0; run->courses && i < script->entities.count; i++) free(run->courses[i].items);
  for (uint32_t i = 0; run->own_tracks && i < script->entities.count; i++) free(run->own_tracks[i].items);
  for (uint32_t i = 0; run->fixed_tracks && i < script->trajectories.count; i++) free(run->fixed_tracks[i].items);
  for (uint32_t i = 0; run->fixed_courses && i < script->routes.count; i++) free(run->fixed_courses[i].items);
  void *const blocks[] = {
      run->bodies,        run->courses, run->own_tracks,  run->elements,      run->conditions,       run->triggered,
      run->values,        run->signals, run->controllers, run->fixed_spots,   run->has_fixed_spot,   run->fixed_tracks,
      run->fixed_courses, run->marks,   run->heap.items,  run->delayed.items, run->transitions.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
  free_notes(&run->notes);
  xodr_sim_free(run->sim);
  free(run);
}

// All move first. The triggers then see the world at the end of the tick, and what they start acts from that moment on.
static void run_tick(Run *run) {
  run->clock.tick_serial = run->clock.serial;
  run->clock.ticks++;
  run->passing_points = 0;
  if (run->sim) begin_tick(run->sim);
  move_entities(run);
  step_controllers(run);
  step_storyboard(run);
  if (!run->sim) return;
  update_world(run);
  end_tick(run->sim);
}

bool xodr_run_step(xodr_scenario_run *run, uint32_t ticks, xodr_error *error) {
  if (run->sim) begin_step(run->sim);
  for (uint32_t i = 0; i < ticks && !run->clock.is_finished && !failed(&run->error); i++) {
    if (run->sim && failed(&run->sim->error)) break;
    run_tick(run);
  }
  return is_run_sound(run, error);
}

xodr_sim *xodr_run_sim(xodr_scenario_run *run) { return run->sim; }
