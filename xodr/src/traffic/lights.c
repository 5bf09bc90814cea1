#include "traffic/lights.h"

#define MIN_GREEN_SECONDS 7.0
#define MAX_GREEN_SECONDS 20.0
#define GREEN_EXTENSION 4.0 // A light stays green for this many seconds after a car that can go has asked.
#define YELLOW_SECONDS 3.0
#define ALL_RED_SECONDS 1.5
#define LONE_RED_SECONDS 8.0 // A light with no other phase, such as one at a crosswalk, is red for this long.

// Returns the phase of the light on one track of a path, or NULL.
static Phase *light_at(Network *network, const Path *path, uint32_t step) {
  uint32_t phase = network->tracks.items[path->tracks[step]].phase;
  return phase == NONE ? NULL : &network->phases.items[phase];
}

Phase *first_light(Network *network, const Path *path) {
  Phase *first = NULL;
  for (uint32_t i = 0; i < path->count && !first; i++) first = light_at(network, path, i);
  return first;
}

void extend_green(Phase *phase, double time) {
  phase->until = clamp(time + GREEN_EXTENSION, phase->until, phase->since + MAX_GREEN_SECONDS);
}

static void count_escort(Network *network, const Path *path, bool is_starting) {
  const Phase *first = first_light(network, path);
  for (uint32_t i = 0; i < path->count; i++) {
    Phase *phase = light_at(network, path, i);
    if (!phase || phase == first) continue;
    if (is_starting) phase->escorted++;
    else phase->escorted--;
  }
}

void start_escort(Network *network, const Path *path) { count_escort(network, path, true); }

void end_escort(Network *network, const Path *path) { count_escort(network, path, false); }

// Whether a car that got its grant on green has yet to pass the line.
static bool is_committed(const Traffic *traffic, uint32_t phase) {
  for (uint32_t index = 0; index < traffic->car_count; index++) {
    const Path *path = &traffic->paths[index];
    double ahead = path->entry - traffic->cars[index].odometer;
    for (uint32_t i = 0; traffic->cars[index].is_granted && i < path->count; i++) {
      const Track *track = &traffic->network.tracks.items[path->tracks[i]];
      if (track->phase == phase && ahead + track->light_distance + 1 > 0) return true;
      ahead += track->length;
    }
  }
  return false;
}

void step_lights(Traffic *traffic) {
  Phase *phases = traffic->network.phases.items;
  FOR_RANGE(index, SINCE(traffic->network.phases, 0)) {
    Phase *phase = &phases[index];
    if (!phase->has_turn || traffic->time < phase->until) continue;
    if (phase->state != XODR_LIGHT_YELLOW) {
      phase->until = traffic->time + (phase->state == XODR_LIGHT_RED ? MIN_GREEN_SECONDS : YELLOW_SECONDS);
      phase->since = traffic->time;
      phase->state = phase->state == XODR_LIGHT_RED ? XODR_LIGHT_GREEN : XODR_LIGHT_YELLOW;
    } else if (is_committed(traffic, index)) {
      phase->until = traffic->time + CHOICE_SECONDS;
    } else {
      phase->state = XODR_LIGHT_RED;
      phase->has_turn = false;
      phases[phase->next].has_turn = true;
      phases[phase->next].until = traffic->time + (phase->next == index ? LONE_RED_SECONDS : ALL_RED_SECONDS);
    }
  }
}
