// Decides which lights are green together, and in which order.
#include "traffic/building.h"
#include "traffic/sets.h"

#define SAME_AXIS 0.85 // the cosine between approaches that share a phase, where no controller says otherwise

// A light that several controllers name goes with the first.
static void join_controlled(const Map *map, const Controller *controller, uint32_t *parents, bool *is_controlled) {
  uint32_t first = NONE;
  FOR_RANGE(i, controller->references) {
    uint32_t signal = map_find(map, ID_SIGNAL, map->references.items[i].id);
    if (signal == NONE || is_controlled[signal] || !is_light(map, signal)) continue;
    is_controlled[signal] = true;
    if (first == NONE) first = signal;
    sets_join(parents, first, signal);
  }
}

static void join_lights(Network *network, uint32_t *parents, bool *is_controlled) {
  const Map *map = network->map;
  FOR_RANGE(i, SINCE(map->signals, 0)) parents[i] = i;
  FOR_RANGE(i, SINCE(map->controllers, 0)) join_controlled(map, &map->controllers.items[i], parents, is_controlled);
  const LightStop *stops = network->light_stops.items;
  FOR_RANGE(i, SINCE(network->light_stops, 0)) {
    for (uint32_t j = 0; j < i; j++) {
      const Track *a = &network->tracks.items[stops[i].track], *b = &network->tracks.items[stops[j].track];
      if (a->zone != b->zone) continue;
      const Sample *first = &network->samples.items[a->samples.first],
                   *second = &network->samples.items[b->samples.first];
      bool is_free = !is_controlled[stops[i].signal] && !is_controlled[stops[j].signal];
      // Lights that one car meets in a row must agree, or it could never go.
      bool is_same = a == b || plan_distance(a->origin, b->origin) < 1;
      FOR_RANGE(k, a->next) is_same |= network->next.items[k] == stops[j].track;
      FOR_RANGE(k, b->next) is_same |= network->next.items[k] == stops[i].track;
      if (is_same ||
          (is_free && fabsf(first->along_x * second->along_x + first->along_y * second->along_y) > SAME_AXIS))
        sets_join(parents, stops[i].signal, stops[j].signal);
    }
  }
}

// Each new phase goes to the end of its zone's ring. `lasts` holds that end for each zone.
static void add_phases(Network *network, uint32_t *parents, uint32_t *lasts) {
  uint32_t *of_signal = network->signal_phases.items;
  FOR_RANGE(i, SINCE(network->tracks, 0)) lasts[i] = NONE;
  FOR_RANGE(i, SINCE(network->light_stops, 0)) {
    Track *track = &network->tracks.items[network->light_stops.items[i].track];
    uint32_t root = set_root(parents, network->light_stops.items[i].signal), *last = &lasts[track->zone];
    if (of_signal[root] == NONE) {
      uint32_t index = of_signal[root] = network->phases.count;
      Phase phase = {*last == NONE ? index : network->phases.items[*last].next, XODR_LIGHT_RED, *last == NONE, 0};
      PUSH(network->error, network->phases, phase);
      if (failed(network->error)) return;
      if (*last != NONE) network->phases.items[*last].next = index;
      *last = index;
    }
    track->phase = of_signal[root];
  }
  FOR_RANGE(i, SINCE(network->signal_phases, 0)) of_signal[i] = of_signal[set_root(parents, i)];
}

void build_phases(Network *network) {
  uint32_t count = network->map->signals.count;
  uint32_t *parents = calloc((size_t)count + network->tracks.count + 1, sizeof *parents);
  bool *is_controlled = calloc(count + 1, sizeof *is_controlled);
  if (!parents || !is_controlled) fail_out_of_memory(network->error);
  for (uint32_t i = 0; i < count; i++) PUSH(network->error, network->signal_phases, NONE);
  if (parents && is_controlled && !failed(network->error)) {
    join_lights(network, parents, is_controlled);
    add_phases(network, parents, parents + count);
  }
  free(parents);
  free(is_controlled);
}
