#include "sim/traffic.h"

#include "sim/building.h"
#include "sim/changing.h"
#include "sim/following.h"
#include "sim/idm.h"
#include "sim/lights.h"
#include "sim/moving.h"
#include "sim/placing.h"
#include "sim/right_of_way.h"

// A car asks for a grant this many seconds and metres before it would have to brake for the zone.
#define ASK_SECONDS 2.2
#define ASK_METRES 9.0
#define CHANGE_PERIOD 1.0 // It looks at the other lanes once in this many seconds.

void traffic_create(Traffic *traffic, const Map *map, xodr_error *error, uint32_t wanted) {
  Network *network = &traffic->network;
  *network = (Network){.map = map, .error = error};
  build_tracks(network);
  if (!failed(error)) build_links(network);
  if (!failed(error)) build_zones(network);
  if (!failed(error)) build_phases(network);
  traffic->queues = calloc(network->links.count + 1, sizeof *traffic->queues);
  traffic->track_claims = calloc(network->tracks.count + 1, sizeof *traffic->track_claims);
  traffic->first_granted = calloc(network->tracks.count + 1, sizeof *traffic->first_granted);
  if (!traffic->queues || !traffic->track_claims || !traffic->first_granted) {
    fail_out_of_memory(error);
    return;
  }
  if (failed(error)) return;
  FOR_RANGE(i, SINCE(network->tracks, 0)) {
    traffic->first_granted[i] = NONE;
    traffic->track_claims[i].renewed_at = -INFINITY;
  }
  FOR_RANGE(i, SINCE(network->links, 0))
    traffic->queues[i] = (Queue){.front = NONE, .rear = NONE, .room_claim.renewed_at = -INFINITY};
  place_cars(traffic, wanted);
}

void traffic_free(Traffic *traffic) {
  network_free(&traffic->network);
  free(traffic->cars);
  free(traffic->paths);
  free(traffic->slots);
  free(traffic->queues);
  free(traffic->track_claims);
  free(traffic->first_granted);
  free(traffic->footprints);
  free(traffic->sources.items);
}

static void make_choices(Traffic *traffic, uint32_t index) {
  Car *car = &traffic->cars[index];
  car->choose_at = traffic->time + CHOICE_SECONDS - 1e-9;
  if (!car->id) try_to_enter(traffic, index);
  if (!car->id || car->is_granted || car->left_track != NONE) return;
  const Slot *slot = own_slot(traffic, index);
  const Link *link = &traffic->network.links.items[slot->link];
  double reach = car->speed * (car->speed / (2 * IDM_BRAKING) + ASK_SECONDS) + ASK_METRES;
  // Grants go in the queue's order. A car ahead may still hold one for the zone behind it.
  bool is_next =
      slot->ahead == NONE || (slot->ahead % 2 == 0 && car_of(traffic, slot->ahead)->is_granted &&
                              traffic->paths[slot->ahead / 2].entry > car_of(traffic, slot->ahead)->odometer);
  if (link->end == END_ZONE && is_next && link->hold - slot->position < reach) {
    ask_for_grant(traffic, index);
  } else if (traffic->time >= car->change_at) {
    car->change_at = traffic->time + (link->end == END_MERGE ? 0 : CHANGE_PERIOD);
    consider_changing(traffic, index);
  }
}

void traffic_step(Traffic *traffic, double seconds) {
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) choose_acceleration(traffic, i);
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) move_car(traffic, i, seconds);
  }
  traffic->time += seconds;
  step_lights(traffic);
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->time >= traffic->cars[i].choose_at) make_choices(traffic, i);
  }
}
