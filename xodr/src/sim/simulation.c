#include "sim/simulation.h"

#include <string.h>

#define MAX_STEP_UP 1.0 // metres: a lane further above or below is another level
#define SHOULDER_REACH 30.0 // beside the lanes, the ego keeps to the height of one within this distance

// Puts the ego on the surface.
static void settle_ego(Simulation *simulation) {
  const Map *map = simulation->map;
  const Motion *motion = &simulation->motion;
  Footprint *box = &simulation->footprint;
  xodr_query query = {motion->position.x, motion->position.y, box->centre.z,
                      motion->heading,    SHOULDER_REACH,     simulation->lane.key};
  xodr_match match = {0};
  box->centre = (Vec3){query.x, query.y, query.z};
  box->direction = direction_of(motion->heading);
  simulation->traffic.ego_speed = motion->speed;
  simulation->slope = (Vec2){0, 0};
  simulation->lane.key = 0;
  if (!xodr_locate(map, &query, &match, 1)) return;
  CrossSection cross;
  cross_section_at(map, lane_section(map, map_lane(map, match.key)), match.s, &cross);
  uint32_t slot = match.key - 1 - cross.section->lanes.first;
  double middle = lane_middle(&cross, slot), half = lane_width(&cross, slot) / 2,
         t = clamp(match.t, middle - half, middle + half);
  double height = lane_surface(map, &cross, slot, t).z;
  if (fabs(height - query.z) > MAX_STEP_UP + fabs(motion->speed) * simulation->tick) return;
  box->centre.z = height;
  if (match.distance > 0) return;
  Vec3 up = lane_normal(map, &cross, slot, t);
  simulation->slope = (Vec2){-up.x / greater(up.z, 0.2), -up.y / greater(up.z, 0.2)};
  simulation->lane = match;
}

void simulation_start(Simulation *simulation, const xodr_surface_point *start, uint32_t cars) {
  simulation->traffic.random.state = simulation->seed;
  simulation->has_ego = start != NULL;
  if (start) {
    simulation->motion = (Motion){{start->position.x, start->position.y}, start->heading};
    simulation->footprint = (Footprint){start->position, {1, 0}, EGO_LENGTH / 2, EGO_WIDTH / 2};
    simulation->traffic.ego = &simulation->footprint;
    settle_ego(simulation);
  }
  traffic_create(&simulation->traffic, simulation->map, &simulation->error, cars);
  for (uint32_t i = 0; start && i < simulation->traffic.car_count; i++)
    PUSH(&simulation->error, simulation->touching, 0);
}

void simulation_add_walkers(Simulation *simulation, uint32_t count) {
  simulation->traffic.walkers = &simulation->walkers;
  for (uint32_t i = 0; i < count && !failed(&simulation->error); i++) {
    PUSH(&simulation->error, simulation->walkers, (Walker){0});
    if (simulation->has_ego) PUSH(&simulation->error, simulation->touching, 0);
  }
}

RoadUser road_user(const Simulation *simulation, uint32_t index) {
  const Traffic *traffic = &simulation->traffic;
  if (index >= traffic->car_count) {
    const Walker *walker = &simulation->walkers.items[index - traffic->car_count];
    return (RoadUser){
        FIRST_WALKER_ID + index - traffic->car_count, walker_body(walker), {walker->velocity.x, walker->velocity.y}};
  }
  const Car *car = &traffic->cars[index];
  if (!car->id) return (RoadUser){0};
  Footprint box = car_footprint(traffic, car);
  return (RoadUser){car->id, box, xodr_vec2_scale(box.direction, car->speed)};
}

static void find_collisions(Simulation *simulation) {
  const Footprint *ego = &simulation->footprint;
  FOR_RANGE(i, SINCE(simulation->touching, 0)) {
    RoadUser other = road_user(simulation, i);
    uint32_t id = other.id && footprints_overlap(ego, &other.box) ? other.id : 0;
    if (id && id != simulation->touching.items[i]) {
      double relative = xodr_vec2_length(
          xodr_vec2_subtract(other.velocity, xodr_vec2_scale(ego->direction, simulation->motion.speed)));
      PUSH(&simulation->error, simulation->collisions,
           (Collision){(double)simulation->ticks * simulation->tick, id, relative});
    }
    simulation->touching.items[i] = id;
  }
}

void simulation_tick(Simulation *simulation) {
  if (simulation->course.points.count) follow_course(simulation);
  traffic_step(&simulation->traffic, simulation->tick);
  walkers_move(&simulation->walkers, simulation->tick);
  simulation->ticks++;
  if (!simulation->has_ego) return;
  Vec2 ahead = simulation->footprint.direction;
  double grade = simulation->slope.x * ahead.x + simulation->slope.y * ahead.y;
  bicycle_step(&simulation->motion, &simulation->chassis, &simulation->control, grade, simulation->tick);
  settle_ego(simulation);
  find_collisions(simulation);
}

void simulation_free(Simulation *simulation) {
  traffic_free(&simulation->traffic);
  free(simulation->course.points.items);
  free(simulation->walkers.items);
  free(simulation->touching.items);
  free(simulation->collisions.items);
}

// FNV-1a over the bits of each number.
static void hash_numbers(uint64_t *hash, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, &numbers[i], sizeof bits);
    for (int shift = 0; shift < 64; shift += 8) *hash = (*hash ^ (bits >> shift & 255)) * 0x100000001B3ULL;
  }
}

uint64_t simulation_hash(const Simulation *simulation) {
  const Motion *ego = &simulation->motion;
  uint64_t hash = 0xCBF29CE484222325ULL;
  hash_numbers(&hash,
               (const double[]){(double)simulation->ticks, ego->position.x, ego->position.y, ego->heading, ego->speed,
                                ego->side_speed, ego->yaw_rate},
               7);
  for (const Car *car = simulation->traffic.cars; car < simulation->traffic.cars + simulation->traffic.car_count; car++)
    hash_numbers(&hash, (const double[]){car->id, car->track, car->distance, car->speed}, 4);
  FOR_RANGE(i, SINCE(simulation->walkers, 0)) {
    const Walker *walker = &simulation->walkers.items[i];
    hash_numbers(&hash, (const double[]){walker->position.x, walker->position.y, walker->state}, 3);
  }
  return hash;
}
