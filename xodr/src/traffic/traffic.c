// Starts the traffic, steps it, and tells where its vehicles are.
#include "traffic/asking.h"
#include "traffic/changing.h"
#include "traffic/driving.h"
#include "traffic/lights.h"
#include "traffic/moving.h"
#include "traffic/outsiders.h"
#include "traffic/placing.h"

static Kinds kinds_wanted(const xodr_sim_options *options) {
  if (!options->vehicles) return 0;
  return (Kinds)(FOR_CARS | (options->mix.trucks > 0) << XODR_ACTOR_TRUCK | (options->mix.buses > 0) << XODR_ACTOR_BUS |
                 (options->mix.cyclists > 0) << XODR_ACTOR_CYCLIST);
}

Traffic *traffic_create(const Map *map, xodr_error *error, const xodr_sim_options *options, Company company) {
  Traffic *traffic = allocate_zeroed(error, 1, sizeof *traffic);
  if (!traffic) return NULL;
  const Network *network = &traffic->network;
  traffic->company = company;
  traffic->clock.random.state = options->seed;
  network_build(&traffic->network, map, error, kinds_wanted(options));
  traffic->queues = allocate_zeroed(error, network->links.count, sizeof *traffic->queues);
  traffic->last_grants = allocate_zeroed(error, network->paths.count, sizeof *traffic->last_grants);
  traffic->phases = allocate_zeroed(error, network->phases.count, sizeof *traffic->phases);
  traffic->held = allocate_zeroed(error, map->signals.count, sizeof *traffic->held);
  traffic->first_blocks = allocate_zeroed(error, network->lines.count, sizeof *traffic->first_blocks);
  if (!traffic->queues || !traffic->last_grants || !traffic->first_blocks || failed(error)) return traffic;
  FOR_RANGE(i, SINCE(network->links, 0)) {
    double room = network->links.items[i].paths.count ? network->lines.items[i].length + SPARE_ROOM : INFINITY;
    traffic->queues[i] = (Queue){NONE, NONE, room, .claim_renewed = -INFINITY};
  }
  FOR_RANGE(i, SINCE(network->paths, 0)) traffic->last_grants[i] = NONE;
  FOR_RANGE(i, SINCE(network->lines, 0)) traffic->first_blocks[i] = NONE;
  start_lights(traffic);
  place_cars(traffic, options);
  return traffic;
}

void traffic_free(Traffic *traffic) {
  if (!traffic) return;
  network_free(&traffic->network);
  free(traffic->entrances.items);
  free(traffic->cars);
  free(traffic->visits);
  free(traffic->queues);
  free(traffic->last_grants);
  free(traffic->phases);
  free(traffic->held);
  free(traffic->blocks.items);
  free(traffic->first_blocks);
  free(traffic);
}

// The cars take turns, so that every tick has the same work.
static void make_choices(Traffic *traffic, double seconds) {
  Clock *clock = &traffic->clock;
  clock->choices_due += traffic->car_count * seconds / CHOICE_SECONDS;
  while (clock->choices_due >= 1) {
    clock->choices_due--;
    Car *car = &traffic->cars[clock->next_to_choose];
    if (++clock->next_to_choose == traffic->car_count) clock->next_to_choose = 0;
    if (!car->id) {
      replace_car(traffic, car);
      continue;
    }
    tend_grants(traffic, car);
    if (clock->time >= car->change_at) consider_changing(traffic, car);
  }
}

void traffic_step(Traffic *traffic, double seconds) {
  Car *end = traffic->cars + traffic->car_count;
  uint32_t absent = traffic->clock.absent;
  place_outsiders(traffic);
  for (Car *car = traffic->cars; car < end; car++) {
    if (car->id) choose_speed(traffic, car, seconds);
  }
  traffic->clock.time += seconds;
  traffic->clock.tick = seconds;
  for (Car *car = traffic->cars; car < end; car++) {
    if (car->id) move_car(traffic, car, seconds);
  }
  step_lights(traffic);
  // A car that has just left is replaced in the same tick, if there is room.
  for (Car *car = traffic->cars; car < end && traffic->clock.absent > absent; car++) {
    if (!car->id && car->left_at == traffic->clock.time) replace_car(traffic, car);
  }
  make_choices(traffic, seconds);
}

uint32_t traffic_size(const Traffic *traffic) { return traffic->car_count; }

static inline double wrapped_heading(LinePose pose) {
  return fabs(pose.heading) < PI ? pose.heading : wrap_angle(pose.heading);
}

bool traffic_vehicle(const Traffic *traffic, uint32_t index, Vehicle *out) {
  const Car *car = &traffic->cars[index];
  if (!car->id) return false;
  LinePose pose = car_pose(traffic, car);
  double acceleration = traffic->clock.tick > 0 ? (car->speed - car->next_speed) / traffic->clock.tick : 0;
  *out = (Vehicle){car->id,    car->driver.kind, car_footprint(car, pose), wrapped_heading(pose), car->driver.height,
                   car->speed, acceleration};
  return true;
}

uint32_t traffic_cars(const Traffic *traffic, xodr_car *cars, uint32_t capacity) {
  uint32_t count = 0;
  for (const Car *car = traffic->cars; car < traffic->cars + traffic->car_count && count < capacity; car++) {
    if (!car->id) continue;
    const Driver *driver = &car->driver;
    LinePose pose = car_pose(traffic, car);
    cars[count++] = (xodr_car){car->id,
                               pose.position,
                               wrapped_heading(pose),
                               car->speed,
                               2 * driver->half_length,
                               2 * driver->half_width,
                               driver->height,
                               driver->kind};
  }
  return count;
}

uint32_t traffic_near(const Traffic *traffic, Vec3 point, double reach, uint32_t *indices) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (!traffic->cars[i].id) continue;
    Vec3 away = subtract(rough_place(traffic, &traffic->cars[i]), point);
    if (away.x * away.x + away.y * away.y <= (reach + ROUGHLY) * (reach + ROUGHLY)) indices[count++] = i;
  }
  return count;
}

uint32_t traffic_way_ahead(const Traffic *traffic, uint32_t index, Footprint *boxes, uint32_t capacity,
                           double *cleared) {
  const Car *car = &traffic->cars[index];
  *cleared = 0;
  if (!car->id) return 0;
  uint32_t count = (uint32_t)clamp(planned_end(traffic, car) - car->odometer + 1, capacity > 0, capacity);
  for (uint32_t i = 0; i < count; i++) boxes[i] = car_footprint(car, pose_ahead(traffic, car, car->odometer + i));
  *cleared = greater(cleared_until(traffic, car) - front_of(car), 0);
  return count;
}

const StopLines *traffic_stop_lines(const Traffic *traffic) { return &traffic->network.stop_lines; }

uint32_t traffic_state(Traffic *traffic, StateBlock blocks[MAX_STATE_BLOCKS]) {
  const Network *network = &traffic->network;
  const StateBlock all[] = {
      {&traffic->clock, sizeof traffic->clock},
      {traffic->cars, traffic->car_count * sizeof *traffic->cars},
      {traffic->visits, (size_t)traffic->car_count * VISIT_PLACES * sizeof *traffic->visits},
      {traffic->queues, network->links.count * sizeof *traffic->queues},
      {traffic->last_grants, network->paths.count * sizeof *traffic->last_grants},
      {traffic->phases, network->phases.count * sizeof *traffic->phases},
      {traffic->held, network->map->signals.count * sizeof *traffic->held},
  };
  for (size_t i = 0; i < LENGTH_OF(all); i++) blocks[i] = all[i];
  return LENGTH_OF(all);
}
