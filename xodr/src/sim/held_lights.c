// Tells what the lights show, and holds them in a state for a program.
#include <string.h>

#include "query/furniture.h"
#include "sim/world.h"

xodr_light xodr_sim_light(const xodr_sim *sim, uint32_t key) {
  return map_signal(sim->map, key) ? traffic_light(sim->traffic, key - SIGNAL_KEY_BASE) : XODR_LIGHT_NONE;
}

// The traffic obeys the held lights. This list of them is for the hash.
static void note_held_light(Simulation *simulation, HeldLight light) {
  if (!RESERVE(&simulation->error, simulation->held_lights, 1)) return;
  HeldLight *at = simulation->held_lights.items, *end = at + simulation->held_lights.count;
  while (at < end && at->signal < light.signal) at++;
  bool was_held = at < end && at->signal == light.signal, is_held = light.state != XODR_LIGHT_NONE;
  memmove(at + is_held, at + was_held, (size_t)(end - at - was_held) * sizeof *at);
  if (is_held) *at = light;
  simulation->held_lights.count = simulation->held_lights.count + is_held - was_held;
}

bool xodr_sim_set_light(xodr_sim *sim, uint32_t key, xodr_light state, xodr_error *error) {
  error = CLEARED(error);
  const Signal *signal = is_sound(sim, error) ? require_signal(sim->map, error, key) : NULL;
  if (!signal ||
      !require(error, signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT || signal->kind == XODR_SIGNAL_PEDESTRIAN_LIGHT,
               "The signal must be a light.") ||
      !require(error, (unsigned)state <= XODR_LIGHT_GREEN, "The state must be an xodr_light."))
    return false;
  traffic_hold_light(sim->traffic, key - SIGNAL_KEY_BASE, state);
  note_held_light(sim, (HeldLight){key - SIGNAL_KEY_BASE, state});
  return is_sound(sim, error);
}
