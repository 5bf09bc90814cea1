// The ego's radar.
#include "sim/world.h"
#include "traffic/random.h"

#define RADAR_HEIGHT 0.5 // It sits this many metres above the road.
#define FULL_ECHO_RANGE 10.0 // Beyond this many metres, a face-on echo weakens with the square of the range.
#define WALKER_ECHO 0.2 // A pedestrian's echo is this share of a car's.
#define TICK_SCRAMBLER 0xD1B54A32D192ED03ULL // This odd number spreads the ticks over all seeds of the noise.

// Draws from the standard normal distribution, by the method of Box and Muller.
static double random_normal(Random *random) {
  double radius = sqrt(-2 * log(1 - random_share(random)));
  return radius * cos(2 * PI * random_share(random));
}

typedef struct {
  Vec3 from;
  Vec2 velocity; // This is the radar's own.
  const Vec2 *rays; // There is one for each echo.
  xodr_echo *echoes;
  uint32_t count;
} Fan;

// Each beam that meets the body sooner than anything else so far gets its echo.
static void reflect(const Fan *fan, const Footprint *box, uint32_t id, Vec2 velocity, double strength) {
  for (uint32_t i = 0; i < fan->count; i++) {
    xodr_echo *echo = &fan->echoes[i];
    double facing = 0, range = ray_to_footprint(fan->from, fan->rays[i], box, &facing);
    if (range > echo->range) continue;
    double weakening = FULL_ECHO_RANGE / greater(range, FULL_ECHO_RANGE);
    double radial = xodr_vec2_dot(xodr_vec2_subtract(velocity, fan->velocity), fan->rays[i]);
    *echo = (xodr_echo){{0, 0, box->centre.z + RADAR_HEIGHT},      range, echo->azimuth, radial,
                        strength * facing * weakening * weakening, id};
  }
}

// A beam is as wide as the gap to the next, so that a far pedestrian or pole does not slip between two.
static Footprint widened_to_beam(Footprint box, double half_beam) {
  if (greater(box.half_length, box.half_width) < half_beam) box.half_length = box.half_width = half_beam;
  return box;
}

static void reflect_road_users(const Simulation *simulation, xodr_error *error, const Fan *fan) {
  const Footprint *ego = &simulation->footprint;
  RoadUsers users = {0};
  find_road_users(simulation, error, simulation->radar.range + ego->half_length, &users);
  FOR_RANGE(i, SINCE(users, 0)) {
    const RoadUser *other = &users.items[i];
    double apart = plan_distance(other->box.centre, fan->from);
    if (fabs(other->box.centre.z - ego->centre.z) > LEVEL_HEIGHT + SIGHT_GRADE * apart) continue;
    Footprint box = widened_to_beam(other->box, apart * simulation->radar.resolution / 2);
    reflect(fan, &box, other->id, other->velocity, other->kind == XODR_ACTOR_PEDESTRIAN ? WALKER_ECHO : 1);
  }
  free(users.items);
}

// The fan tilts with the ego, and spreads up and down with the range.
static void reflect_solids(const Simulation *simulation, xodr_error *error, const Fan *fan) {
  SensorMemory *memory = simulation->sensors;
  find_solids(simulation->map, error, &memory->solids, fan->from, simulation->radar.range, &memory->near);
  FOR_RANGE(i, SINCE(memory->near, 0)) {
    const Solid *solid = &memory->near.items[i];
    Vec3 away = subtract(solid->box.centre, simulation->footprint.centre);
    double apart = plan_distance(solid->box.centre, fan->from), spread = RADAR_HEIGHT + SIGHT_GRADE * apart;
    double height = fan->from.z + away.x * simulation->slope.x + away.y * simulation->slope.y;
    if (solid->top < height - spread || solid->box.centre.z > height + spread) continue;
    Footprint box = widened_to_beam(solid->box, apart * simulation->radar.resolution / 2);
    box.centre.z = solid->ground;
    reflect(fan, &box, solid->key, (Vec2){0, 0}, 1);
  }
}

// Each beam gives the first body that it meets, so that hides what is behind it.
static void sense_radar(const Simulation *simulation, xodr_error *error, xodr_echoes *echoes) {
  const xodr_radar *radar = &simulation->radar;
  const Footprint *ego = &simulation->footprint;
  const Motion *motion = &simulation->motion;
  Vec3 from = raised(moved(ego->centre, (Vec3){ego->direction.x, ego->direction.y, 0}, ego->half_length), RADAR_HEIGHT);
  Vec2 velocity =
      rotate2((Vec2){motion->speed, motion->side_speed + motion->yaw_rate * ego->half_length}, ego->direction);
  uint32_t half = (uint32_t)(radar->field_of_view / 2 / radar->resolution + 1e-9), beams = 2 * half + 1;
  ARRAY(Vec2) rays = {0};
  if (!RESERVE(error, *echoes, beams) || !RESERVE(error, rays, beams)) return;
  for (uint32_t i = 0; i < beams; i++) {
    echoes->items[i] = (xodr_echo){.range = radar->range, .azimuth = ((double)i - half) * radar->resolution};
    rays.items[i] = rotate2(direction_of(echoes->items[i].azimuth), ego->direction);
  }
  Fan fan = {from, velocity, rays.items, echoes->items, beams};
  reflect_road_users(simulation, error, &fan);
  reflect_solids(simulation, error, &fan);
  free(rays.items);
  Random random = {simulation->seed ^ (simulation->ticks + 1) * TICK_SCRAMBLER};
  for (uint32_t i = 0; i < beams; i++) {
    xodr_echo echo = echoes->items[i];
    if (echo.id == 0) continue;
    echo.range = greater(echo.range + radar->range_noise * random_normal(&random), 0);
    echo.azimuth += radar->azimuth_noise * random_normal(&random);
    echo.radial_speed += radar->speed_noise * random_normal(&random);
    Vec2 ray = rotate2(direction_of(echo.azimuth), ego->direction);
    echo.position = (Vec3){from.x + echo.range * ray.x, from.y + echo.range * ray.y, echo.position.z};
    echoes->items[echoes->count++] = echo;
  }
}

bool xodr_sim_radar(const xodr_sim *sim, xodr_echoes *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (require_ego(sim, error)) sense_radar(sim, error, out);
  return !failed(error);
}
