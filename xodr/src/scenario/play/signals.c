#include "scenario/play/signals.h"

void show_signal(Run *run, uint32_t signal) {
  static const xodr_light LIGHTS[] = {[XODR_ASPECT_RED] = XODR_LIGHT_RED,
                                      [XODR_ASPECT_RED_YELLOW] = XODR_LIGHT_RED,
                                      [XODR_ASPECT_YELLOW] = XODR_LIGHT_YELLOW,
                                      [XODR_ASPECT_GREEN] = XODR_LIGHT_GREEN};
  const Map *map = run->map;
  Text id = text_find(&map->texts, slice_of(script_text(run->script, run->script->signals.items[signal])));
  // A file may give several lights one id.
  for (uint32_t i = 0; run->sim && id && i < map->signals.count; i++) {
    const Signal *it = &map->signals.items[i];
    if (it->id == id && (it->kind == XODR_SIGNAL_TRAFFIC_LIGHT || it->kind == XODR_SIGNAL_PEDESTRIAN_LIGHT))
      xodr_sim_set_light(run->sim, SIGNAL_KEY_BASE + i, LIGHTS[run->signals[signal].aspect], NULL);
  }
}

void set_signal(Run *run, SignalSetting setting) {
  bool is_new = setting.aspect != run->signals[setting.signal].aspect;
  run->signals[setting.signal] = setting;
  if (is_new) show_signal(run, setting.signal);
}

void enter_phase(Run *run, uint32_t index, double time) {
  const SignalPhase *phase = &run->script->phases.items[index];
  run->controllers[phase->controller] = (ControllerState){index, time + phase->duration};
  FOR_RANGE(i, phase->settings) set_signal(run, run->script->settings.items[i]);
}

// Goes round at most once, so that phases without a duration cannot hold it up.
static void step_controller(Run *run, uint32_t index) {
  Range phases = run->script->controllers.items[index].phases;
  const ControllerState *state = &run->controllers[index];
  for (uint32_t i = 0; i < phases.count && compares(now(run), GREATER_OR_EQUAL, state->until); i++)
    enter_phase(run, state->phase + 1 < range_end(phases) ? state->phase + 1 : phases.first, state->until);
}

// A controller with a delay is still in the cycle before its first.
void start_controllers(Run *run) {
  FOR_RANGE(index, SINCE(run->script->controllers, 0)) {
    const SignalController *controller = &run->script->controllers.items[index];
    double cycle = 0;
    FOR_RANGE(i, controller->phases) cycle += run->script->phases.items[i].duration;
    double lead = cycle > 0 ? fmod(controller->delay, cycle) : 0;
    run->controllers[index] = (ControllerState){NONE, INFINITY};
    if (!controller->phases.count) continue;
    enter_phase(run, controller->phases.first, lead > 0 ? lead - cycle : 0);
    step_controller(run, index);
  }
}

void step_controllers(Run *run) {
  FOR_RANGE(index, SINCE(run->script->controllers, 0)) step_controller(run, index);
}
