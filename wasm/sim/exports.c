// The exports of sim.wasm. One instance holds one run, on its own copy of a map. web/sim/exports.ts declares them.
#include "../boundary.h"
#include "sim/simulation.h"

enum { MAX_BORDER_PAIRS = 256, CAR_COLUMNS = 8 };

static Simulation run;

static bool has_succeeded(void) {
  last_error = run.error;
  return !failed(&last_error);
}

// `key` is 0 for a run without an ego. Gives the number of cars that were placed, or -1.
EXPORT(simStart)
int32_t sim_start(double seed, double tick, uint32_t cars, const Chassis *chassis, uint32_t key, double s,
                  double offset) {
  xodr_surface_point start;
  run = (Simulation){.map = current_map, .seed = (uint64_t)(int64_t)seed, .tick = tick, .chassis = *chassis};
  simulation_start(&run, xodr_lane_point(current_map, key, s, offset, &start) ? &start : NULL, cars);
  return has_succeeded() ? (int32_t)run.traffic.car_count : -1;
}

// Gives them, for the caller to move, or NULL.
EXPORT(simAddWalkers) Walker *sim_add_walkers(uint32_t count) {
  simulation_add_walkers(&run, count);
  return has_succeeded() ? run.walkers.items : NULL;
}

_Static_assert(sizeof(Walker) == 10 * sizeof(double), "web/sim/crowd.ts");

EXPORT(simMeetWalkers) void sim_meet_walkers(void) { walkers_meet_traffic(&run.walkers, &run.traffic); }
EXPORT(simForgetCollisions) void sim_forget_collisions(void) { run.collisions.count = 0; }

EXPORT(simRun) bool sim_run(uint32_t ticks) {
  for (uint32_t i = 0; i < ticks && !failed(&run.error); i++) simulation_tick(&run);
  return has_succeeded();
}

EXPORT(simControl) void sim_control(double throttle, double brake, double steering, double reverse) {
  run.course.points.count = 0;
  run.control = (Control){throttle, brake, steering, reverse};
}

EXPORT(simFollow) bool sim_follow(const Vec3 *points, uint32_t count) {
  set_course(&run, points, count);
  return has_succeeded();
}

// The order is that of readEgo in web/sim/readers.ts.
EXPORT(simEgo) const double *sim_ego(void) {
  static double out[24];
  const Footprint *box = &run.footprint;
  const Lane *lane = map_lane(current_map, run.lane.key);
  const Section *section = lane ? lane_section(current_map, lane) : NULL;
  Vec2 slope = rotate2(run.slope, (Vec2){box->direction.x, -box->direction.y});
  const double values[] = {box->centre.x,
                           box->centre.y,
                           box->centre.z,
                           run.motion.heading,
                           run.motion.speed,
                           run.motion.side_speed,
                           run.motion.yaw_rate,
                           atan(slope.x),
                           atan(slope.y / norm2(1, slope.x)),
                           run.control.throttle,
                           run.control.brake,
                           run.control.steering,
                           run.control.steering * run.chassis.max_steering * run.chassis.steering_ratio,
                           run.lane.key,
                           section ? section->road : 0,
                           section ? (double)(section - current_map->sections.items) -
                                         section_road(current_map, section)->sections.first
                                   : 0,
                           lane ? lane->id : 0,
                           run.lane.s,
                           run.lane.t,
                           run.lane.offset,
                           lane && lane->direction < 0 ? -run.lane.offset : run.lane.offset};
  for (size_t i = 0; i < LENGTH_OF(values); i++) out[i] = values[i];
  return out;
}

// Fills a column for each of id, x, y, z, heading, speed, length and width, each with room for every car that was
// placed.
EXPORT(simCars) uint32_t sim_cars(double *columns) {
  uint32_t count = 0, rows = run.traffic.car_count;
  for (const Car *car = run.traffic.cars; car < run.traffic.cars + rows; car++) {
    if (!car->id) continue;
    Footprint box = car_footprint(&run.traffic, car);
    const double values[CAR_COLUMNS] = {
        car->id,    box.centre.x, box.centre.y, box.centre.z, atan2(box.direction.y, box.direction.x),
        car->speed, car->length,  car->width};
    for (size_t column = 0; column < CAR_COLUMNS; column++) columns[column * rows + count] = values[column];
    count++;
  }
  return count;
}

// A LightState.
EXPORT(simLight) uint32_t sim_light(uint32_t signal) {
  uint32_t phase = run.traffic.network.signal_phases.items[signal];
  return phase == NONE ? LIGHT_NONE : shown_state(&run.traffic.network.phases.items[phase]);
}

static const Block *listed(Block block) {
  static Block list[2];
  list[0] = block;
  list[1] = LAST_BLOCK;
  return has_succeeded() ? list : NULL;
}

_Static_assert(sizeof(Collision) == 3 * sizeof(double) && sizeof(Echo) == 8 * sizeof(double), "web/sim/readers.ts");

EXPORT(simCollisions) const Block *sim_collisions(void) { return listed(BLOCK_OF(run.collisions)); }

EXPORT(simRadar) const Block *sim_radar(const Radar *radar) {
  static Echoes echoes;
  sense_radar(&run, radar, &echoes);
  return listed(BLOCK_OF(echoes));
}

EXPORT(simBorders) const Block *sim_borders(double spacing, uint32_t most) {
  static Vec2 pairs[2 * MAX_BORDER_PAIRS];
  uint32_t count = sense_borders(&run, spacing, most < MAX_BORDER_PAIRS ? most : MAX_BORDER_PAIRS, pairs);
  return listed((Block){pairs, (int32_t)(2 * sizeof *pairs * count)});
}

EXPORT(simHash) uint64_t sim_hash(void) { return simulation_hash(&run); }
