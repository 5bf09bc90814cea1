#include "traffic/traffic.h"

#include "traffic/building.h"
#include "traffic/cars.h"
#include "traffic/changing.h"
#include "traffic/crossing.h"
#include "traffic/following.h"
#include "traffic/idm.h"
#include "traffic/lights.h"
#include "traffic/moving.h"
#include "traffic/placing.h"
#include "traffic/right_of_way.h"

// A car asks for a grant this many seconds and metres before it would have to brake for the zone.
#define ASK_SECONDS 2.2
#define ASK_METRES 9.0
#define CHANGE_PERIOD 1.0 // It looks at the other lanes once in this many seconds.

static void watch(Traffic *traffic) {
  traffic->ego = NULL;
  if (!traffic->company.outsiders->count) return;
  traffic->seen = traffic->company.outsiders->items[0].box;
  traffic->ego = &traffic->seen;
  traffic->ego_speed = traffic->company.outsiders->items[0].speed;
}

static void build(Traffic *traffic, const Map *map, xodr_error *error, uint32_t wanted) {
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

Traffic *traffic_create(const Map *map, xodr_error *error, const xodr_sim_options *options, Company company) {
  Traffic *traffic = calloc(1, sizeof *traffic);
  if (traffic) traffic->held = calloc(map->signals.count + 1, sizeof *traffic->held);
  if (!traffic || !traffic->held) {
    fail_out_of_memory(error);
    return traffic;
  }
  traffic->company = company;
  traffic->walkers = company.walkers;
  traffic->random.state = options->seed;
  find_stop_lines(map, error, &traffic->stop_lines);
  watch(traffic);
  build(traffic, map, error, options->vehicles);
  return traffic;
}

uint32_t traffic_size(const Traffic *traffic) { return traffic->car_count; }

bool traffic_vehicle(const Traffic *traffic, uint32_t index, Vehicle *out) {
  const Car *car = &traffic->cars[index];
  if (!car->id) return false;
  Footprint box = car_footprint(traffic, car);
  *out = (Vehicle){car->id, XODR_ACTOR_CAR, box, atan2(box.direction.y, box.direction.x), 1.5, car->speed, car->acceleration};
  return true;
}

uint32_t traffic_near(const Traffic *traffic, Vec3 point, double reach, uint32_t *indices) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id && plan_distance(car_footprint(traffic, &traffic->cars[i]).centre, point) < reach) indices[count++] = i;
  }
  return count;
}

uint32_t traffic_way_ahead(const Traffic *traffic, uint32_t index, Footprint *boxes, uint32_t capacity, double *cleared) {
  uint32_t count = 0;
  for (Sweep sweep = sweep_start(traffic, index); count < capacity && sweep_next(&sweep, &boxes[count]);) count++;
  *cleared = count < capacity ? count - 3.0 : INFINITY;
  return count;
}

const StopLines *traffic_stop_lines(const Traffic *traffic) { return &traffic->stop_lines; }

xodr_light traffic_light(const Traffic *traffic, uint32_t signal) {
  uint32_t phase = traffic->network.signal_phases.items[signal];
  if (traffic->held[signal]) return traffic->held[signal];
  return phase == NONE ? XODR_LIGHT_NONE : shown_state(&traffic->network.phases.items[phase]);
}

void traffic_hold_light(Traffic *traffic, uint32_t signal, xodr_light state) { traffic->held[signal] = state; }

void traffic_meet_walkers(Traffic *traffic, Walker *walkers, uint32_t count) {
  watch(traffic);
  walkers_meet_traffic(&(Walkers){walkers, count}, traffic);
}

uint32_t traffic_state(Traffic *t, StateBlock blocks[MAX_STATE_BLOCKS]) {
  uint32_t count = 0;
#define BLOCK(items, number) blocks[count++] = (StateBlock){items, (number) * sizeof *(items)}
  BLOCK(&t->random, 1);
  BLOCK(&t->time, 1);
  BLOCK(&t->last_id, 1);
  BLOCK(&t->ego_held_since, 2);
  BLOCK(t->cars, t->car_count);
  BLOCK(t->paths, t->car_count);
  BLOCK(t->slots, 2 * t->car_count);
  BLOCK(t->queues, t->network.links.count);
  BLOCK(t->track_claims, t->network.tracks.count);
  BLOCK(t->first_granted, t->network.tracks.count);
  BLOCK(t->network.phases.items, t->network.phases.count);
  BLOCK(t->held, t->network.map->signals.count);
  return count;
}

void traffic_free(Traffic *traffic) {
  if (!traffic) return;
  free(traffic->held);
  stop_lines_free(&traffic->stop_lines);
  network_free(&traffic->network);
  free(traffic->cars);
  free(traffic->paths);
  free(traffic->slots);
  free(traffic->queues);
  free(traffic->track_claims);
  free(traffic->first_granted);
  free(traffic->footprints);
  free(traffic->sources.items);
  free(traffic);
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
  watch(traffic);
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
