// Starts a run, steps it, and tells what its traffic and pedestrians are doing.
#include <xodr/unstable/sim.h>

#include "query/points.h"
#include "sim/cars.h"
#include "sim/crossing.h"
#include "sim/ego.h"
#include "sim/follower.h"
#include "sim/options.h"
#include "sim/traffic.h"

xodr_sim *xodr_sim_create(const xodr_map *map, const xodr_sim_options *options, xodr_error *error) {
  error = CLEARED(error);
  xodr_sim_options chosen = options ? *options : xodr_sim_defaults();
  if (!require_sim_options(error, &chosen) || (chosen.ego.key && !require_place(map, error, &chosen.ego))) return NULL;
  Simulation *sim = malloc(sizeof *sim);
  if (!sim) {
    fail_out_of_memory(error);
    return NULL;
  }
  *sim = (Simulation){.map = map,
                      .seed = chosen.seed,
                      .tick = chosen.tick,
                      .chassis = chosen.chassis,
                      .radar = chosen.radar,
                      .traffic.random.state = chosen.seed};
  if (chosen.ego.key) place_ego(sim, chosen.ego);
  traffic_create(&sim->traffic, map, &sim->error, chosen.vehicles);
  if (is_sound(sim, error)) return sim;
  xodr_sim_free(sim);
  return NULL;
}

void xodr_sim_free(xodr_sim *sim) {
  if (!sim) return;
  traffic_free(&sim->traffic);
  free(sim->course.points.items);
  free(sim->walkers.items);
  free(sim->touching.items);
  free(sim->collisions.items);
  free(sim);
}

bool xodr_sim_step(xodr_sim *sim, uint32_t ticks, xodr_error *error) {
  sim->collisions.count = 0;
  for (uint32_t i = 0; i < ticks && !failed(&sim->error); i++) {
    if (sim->course.points.count) follow_course(sim);
    traffic_step(&sim->traffic, sim->tick);
    walkers_move(&sim->walkers, sim->tick);
    sim->ticks++;
    if (sim->has_ego) move_ego(sim);
  }
  return is_sound(sim, error);
}

double xodr_sim_time(const xodr_sim *sim) { return (double)sim->ticks * sim->tick; }

double xodr_random_share(uint64_t *state) {
  Random random = {*state};
  double share = random_share(&random);
  *state = random.state;
  return share;
}

// ---- Traffic

uint32_t xodr_sim_placed(const xodr_sim *sim) { return sim->traffic.car_count; }

uint32_t xodr_sim_cars(const xodr_sim *sim, xodr_car *cars, uint32_t capacity) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < sim->traffic.car_count && count < capacity; i++) {
    const Car *car = &sim->traffic.cars[i];
    if (!car->id) continue;
    Footprint box = car_footprint(&sim->traffic, car);
    cars[count++] =
        (xodr_car){car->id, box.centre, atan2(box.direction.y, box.direction.x), car->speed, car->length, car->width};
  }
  return count;
}

xodr_light xodr_sim_light(const xodr_sim *sim, uint32_t key) {
  const Network *network = &sim->traffic.network;
  uint32_t phase = map_signal(sim->map, key) ? network->signal_phases.items[key - SIGNAL_KEY_BASE] : NONE;
  return phase == NONE ? XODR_LIGHT_NONE : shown_state(&network->phases.items[phase]);
}

// ---- Pedestrians

static bool is_valid_pedestrian(const xodr_pedestrian *one) {
  return is_finite_point(one->position) && is_finite_point(one->velocity) &&
         is_finite_point((Vec3){one->far_kerb.x, one->far_kerb.y, one->heading}) &&
         (unsigned)one->state <= XODR_PEDESTRIAN_CROSSING;
}

bool xodr_sim_set_pedestrians(xodr_sim *sim, const xodr_pedestrian *pedestrians, uint32_t pedestrian_count,
                              xodr_error *error) {
  error = CLEARED(error);
  if (!is_sound(sim, error)) return false;
  for (uint32_t i = 0; i < pedestrian_count; i++) {
    if (!require(error, is_valid_pedestrian(&pedestrians[i]),
                 "A pedestrian's numbers must be finite, and its state an xodr_pedestrian_state."))
      return false;
  }
  sim->walkers.count = 0;
  sim->traffic.walkers = &sim->walkers;
  for (uint32_t i = 0; i < pedestrian_count && !failed(&sim->error); i++)
    PUSH(&sim->error, sim->walkers, pedestrians[i]);
  walkers_meet_traffic(&sim->walkers, &sim->traffic);
  return is_sound(sim, error);
}

uint32_t xodr_sim_pedestrians(const xodr_sim *sim, xodr_pedestrian *pedestrians, uint32_t capacity) {
  uint32_t count = sim->walkers.count < capacity ? sim->walkers.count : capacity;
  for (uint32_t i = 0; i < count; i++) pedestrians[i] = sim->walkers.items[i];
  return count;
}
