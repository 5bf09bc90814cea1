// Starts a run, steps it, and tells what its traffic and pedestrians are doing.
#include "sim/simulation.h"

#include <xodr/unstable/sim.h>

#include "query/points.h"
#include "sim/actors.h"
#include "sim/ego.h"
#include "sim/follower/follower.h"
#include "sim/options.h"
#include "sim/score/score.h"
#include "sim/state.h"
#include "traffic/random.h"

xodr_sim *xodr_sim_create(const xodr_map *map, const xodr_sim_options *options, xodr_error *error) {
  error = CLEARED(error);
  xodr_sim_options chosen = options ? *options : xodr_sim_defaults();
  if (!require_sim_options(error, &chosen) || (chosen.ego.key && !require_place(map, error, &chosen.ego))) return NULL;
  EgoStart start = chosen.ego.key ? ego_on_lane(map, chosen.ego, chosen.ego_speed) : (EgoStart){0};
  return start_simulation(map, chosen, chosen.ego.key ? &start : NULL, error);
}

Simulation *start_simulation(const Map *map, xodr_sim_options chosen, const EgoStart *ego, xodr_error *error) {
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
                      .friction = 1};
  sim->identity = identity_of_run(map, &chosen);
  sim->sensors = calloc(1, sizeof *sim->sensors);
  if (!sim->sensors) fail_out_of_memory(&sim->error);
  for (uint32_t i = 0; i < chosen.actor_count && !failed(&sim->error); i++) {
    if (!xodr_sim_add_actor(sim, &chosen.actors[i], error)) sim->error = *error;
  }
  if (ego) place_ego(sim, ego);
  begin_score(sim);
  survey_world(sim);
  if (!failed(&sim->error))
    sim->traffic = traffic_create(map, &sim->error, &chosen, (Company){&sim->outsiders, &sim->walkers});
  if (is_sound(sim, error)) return sim;
  xodr_sim_free(sim);
  return NULL;
}

void xodr_sim_free(xodr_sim *sim) {
  if (!sim) return;
  traffic_free(sim->traffic);
  free(sim->outsiders.items);
  free(sim->actors.items);
  free(sim->held_lights.items);
  known_route_free(&sim->known_route);
  sensor_memory_free(sim->sensors);
  free(sim->around.items);
  follower_free(&sim->follower);
  free(sim->walkers.items);
  free(sim->touching.items);
  free(sim->collisions.items);
  free_score(&sim->score);
  free(sim);
}

void begin_step(Simulation *sim) {
  sim->collisions.count = 0;
  if (!failed(&sim->error)) survey_world(sim);
}

void begin_tick(Simulation *sim) {
  if (is_following(sim)) drive_follower(sim);
  traffic_step(sim->traffic, sim->tick);
  walkers_move(&sim->walkers, sim->tick);
  move_actors(sim);
  sim->ticks++;
  if (sim->has_ego) drive_ego(sim);
}

void end_tick(Simulation *sim) {
  if (sim->has_ego) land_ego(sim);
  survey_world(sim);
  uint32_t earlier_collisions = sim->collisions.count;
  if (sim->has_ego) find_collisions(sim);
  if (sim->has_ego) score_tick(sim, earlier_collisions);
}

bool xodr_sim_step(xodr_sim *sim, uint32_t ticks, xodr_error *error) {
  begin_step(sim);
  for (uint32_t i = 0; i < ticks && !failed(&sim->error); i++) {
    begin_tick(sim);
    end_tick(sim);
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

uint32_t xodr_sim_placed(const xodr_sim *sim) { return traffic_size(sim->traffic); }

uint32_t xodr_sim_cars(const xodr_sim *sim, xodr_car *cars, uint32_t capacity) {
  return traffic_cars(sim->traffic, cars, capacity);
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
  for (uint32_t i = 0; i < pedestrian_count && !failed(&sim->error); i++)
    PUSH(&sim->error, sim->walkers, pedestrians[i]);
  survey_world(sim);
  traffic_meet_walkers(sim->traffic, sim->walkers.items, sim->walkers.count);
  return is_sound(sim, error);
}

uint32_t xodr_sim_pedestrians(const xodr_sim *sim, xodr_pedestrian *pedestrians, uint32_t capacity) {
  uint32_t count = sim->walkers.count < capacity ? sim->walkers.count : capacity;
  for (uint32_t i = 0; i < count; i++) pedestrians[i] = sim->walkers.items[i];
  return count;
}
