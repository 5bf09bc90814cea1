#include "traffic/lights.h"

// All these are seconds.
#define SHORTEST_GREEN 7.0
#define GREEN_EXTENSION 4.0 // A light stays green for this long after a car has been let in.
#define SHORTEST_YELLOW 3.0
#define LONGEST_YELLOW 45.0 // It stays yellow for those who were let in, but not for one that is stuck.
#define LINGERING 0.6 // It turns red no sooner than this after such a car has reached the line.
#define ALL_RED 1.5
#define LONE_RED 10.0 // A light with no other phase, such as one at a crosswalk, is red for this long.
#define WALKING_CLEARANCE 2.0 // Pedestrians get red this long before vehicles get green, and green this long after red.
#define LONE_WALKING_CYCLE 30.0 // A pedestrian light with no other nearby is green for a third of this.

void start_lights(Traffic *traffic) {
  FOR_RANGE(i, SINCE(traffic->network.phases, 0))
    traffic->phases[i] =
        (PhaseState){XODR_LIGHT_RED, traffic->network.phases.items[i].is_first, -INFINITY, .escort_until = -INFINITY};
}

void step_lights(Traffic *traffic) {
  double time = traffic->clock.time;
  FOR_RANGE(index, SINCE(traffic->network.phases, 0)) {
    PhaseState *phase = &traffic->phases[index];
    if (!phase->has_turn || time < phase->until) continue;
    if (phase->state == XODR_LIGHT_YELLOW && phase->committed && time < phase->since + LONGEST_YELLOW) continue;
    phase->since = time;
    if (phase->state != XODR_LIGHT_YELLOW) {
      phase->until = time + (phase->state == XODR_LIGHT_RED ? SHORTEST_GREEN : SHORTEST_YELLOW);
      phase->state = phase->state == XODR_LIGHT_RED ? XODR_LIGHT_GREEN : XODR_LIGHT_YELLOW;
      continue;
    }
    uint32_t next = traffic->network.phases.items[index].next;
    phase->state = XODR_LIGHT_RED;
    phase->has_turn = false;
    traffic->phases[next].has_turn = true;
    traffic->phases[next].until = time + (next == index ? LONE_RED : ALL_RED);
  }
}

const Mark *first_light_on(const Network *network, const Path *path, xodr_actor_kind kind) {
  FOR_RANGE(i, path->marks) {
    const Mark *mark = &network->marks.items[i];
    if (mark->phase != NONE && admits(mark->kinds, kind)) return mark;
  }
  return NULL;
}

// Where several lights share a line, one that is held decides for those that are not.
bool has_green(const Traffic *traffic, const Path *path, xodr_actor_kind kind) {
  const Mark *first = first_light_on(&traffic->network, path, kind);
  if (!first) return true;
  bool is_green = traffic->phases[first->phase].state == XODR_LIGHT_GREEN;
  for (uint32_t i = path->marks.first; i < range_end(path->marks) && traffic->clock.held_count; i++) {
    const Mark *mark = &traffic->network.marks.items[i];
    xodr_light held = admits(mark->kinds, kind) ? traffic->held[mark->signal] : XODR_LIGHT_NONE;
    if (held == XODR_LIGHT_RED || held == XODR_LIGHT_YELLOW) return false;
    is_green = is_green || (held == XODR_LIGHT_GREEN && mark->phase == first->phase);
  }
  return is_green;
}

void extend_green(Traffic *traffic, uint32_t index) {
  PhaseState *phase = &traffic->phases[index];
  double latest = phase->since + traffic->network.phases.items[index].longest_green;
  if (phase->state == XODR_LIGHT_GREEN)
    phase->until = greater(phase->until, lesser(traffic->clock.time + GREEN_EXTENSION, latest));
}

void expect_at_light(Traffic *traffic, const Mark *mark, uint32_t entry_phase, int change) {
  if (mark->phase == NONE || entry_phase == NONE) return;
  PhaseState *phase = &traffic->phases[mark->phase];
  *(mark->phase == entry_phase ? &phase->committed : &phase->escorted) += (uint32_t)change;
  double lingering = traffic->clock.time + LINGERING;
  if (mark->phase != entry_phase) phase->escort_until = lingering;
  else if (phase->state == XODR_LIGHT_YELLOW) phase->until = greater(phase->until, lingering);
}

// A light deep in a zone cannot stop a car, and so shows green while one is on its way, and then yellow.
static xodr_light shown_by(const Traffic *traffic, const PhaseState *phase) {
  double since_escort = traffic->clock.time - phase->escort_until;
  if (phase->escorted || since_escort < 0) return XODR_LIGHT_GREEN;
  return phase->state == XODR_LIGHT_RED && since_escort < SHORTEST_YELLOW ? XODR_LIGHT_YELLOW : phase->state;
}

bool stops_vehicles(const Traffic *traffic, uint32_t signal) {
  uint32_t index = traffic->network.wirings.items[signal].phase;
  if (traffic->held[signal] || index == NONE) return traffic->held[signal] == XODR_LIGHT_RED;
  const PhaseState *phase = &traffic->phases[index];
  double time = traffic->clock.time;
  if (shown_by(traffic, phase) != XODR_LIGHT_RED || time < phase->since + WALKING_CLEARANCE) return false;
  if (phase->has_turn) return time < phase->until - WALKING_CLEARANCE;
  // The phase before it is yellow for longer than the clearance.
  uint32_t before = index;
  while (traffic->network.phases.items[before].next != index) before = traffic->network.phases.items[before].next;
  return traffic->phases[before].state != XODR_LIGHT_YELLOW;
}

xodr_light traffic_light(const Traffic *traffic, uint32_t signal) {
  const Wiring *wiring = &traffic->network.wirings.items[signal];
  if (traffic->held[signal] || traffic->has_no_cycles) return traffic->held[signal];
  if (wiring->phase != NONE) return shown_by(traffic, &traffic->phases[wiring->phase]);
  if (traffic->network.map->signals.items[signal].kind != XODR_SIGNAL_PEDESTRIAN_LIGHT) return XODR_LIGHT_NONE;
  bool is_green = wiring->opposite == NONE ? fmod(traffic->clock.time, LONE_WALKING_CYCLE) < LONE_WALKING_CYCLE / 3
                                           : stops_vehicles(traffic, wiring->opposite);
  return is_green ? XODR_LIGHT_GREEN : XODR_LIGHT_RED;
}

void traffic_stop_cycles(Traffic *traffic) { traffic->has_no_cycles = true; }

void traffic_hold_light(Traffic *traffic, uint32_t signal, xodr_light state) {
  traffic->clock.held_count += (state != XODR_LIGHT_NONE) - (traffic->held[signal] != XODR_LIGHT_NONE);
  traffic->held[signal] = (uint8_t)state;
}
