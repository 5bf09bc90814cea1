// The ego's radar.
#include "sim/world.h"
#include "traffic/random.h"

#define RADAR_HEIGHT 0.5 // It sits this many metres above the road.
#define FULL_ECHO_RANGE 10.0 // Beyond this many metres, a face-on echo weakens with the square of the range.
#define WALKER_ECHO 0.2 // A pedestrian's echo is this share of a car's.
#define MAX_GRADE 0.05 // What lies up to this slope above or below the ego may still be on its level.
#define TICK_SCRAMBLER 0xD1B54A32D192ED03ULL // This odd number spreads the ticks over all seeds of the noise.

// Draws from the standard normal distribution, by the method of Box and Muller.
static double random_normal(Random *random) {
  double radius = sqrt(-2 * log(1 - random_share(random)));
  return radius * cos(2 * PI * random_share(random));
}

// The distance along a ray to the box, or infinity. `facing` is the cosine between the ray and the face that it meets.
static double ray_to_box(Vec3 from, Vec2 ray, const Footprint *box, double *facing) {
  Vec2 back = {box->direction.x, -box->direction.y};
  Vec2 start = rotate2((Vec2){from.x - box->centre.x, from.y - box->centre.y}, back), local = rotate2(ray, back);
  double near_x = (-copysign(box->half_length, local.x) - start.x) / local.x,
         far_x = (copysign(box->half_length, local.x) - start.x) / local.x;
  double near_y = (-copysign(box->half_width, local.y) - start.y) / local.y,
         far_y = (copysign(box->half_width, local.y) - start.y) / local.y;
  double near = greater(near_x, near_y);
  *facing = fabs(near_x > near_y ? local.x : local.y);
  return near >= 0 && near <= lesser(far_x, far_y) ? near : INFINITY;
}

// Each beam gives the first car or pedestrian that it meets, so these hide what is behind them.
static void sense_radar(const Simulation *simulation, xodr_error *error, xodr_echoes *echoes) {
  const xodr_radar *radar = &simulation->radar;
  const Footprint *ego = &simulation->footprint;
  const Motion *motion = &simulation->motion;
  Vec3 from = raised(moved(ego->centre, (Vec3){ego->direction.x, ego->direction.y, 0}, ego->half_length), RADAR_HEIGHT);
  Vec2 velocity =
      rotate2((Vec2){motion->speed, motion->side_speed + motion->yaw_rate * ego->half_length}, ego->direction);
  uint32_t half = (uint32_t)(radar->field_of_view / 2 / radar->resolution + 1e-9), beams = 2 * half + 1;
  if (!RESERVE(error, *echoes, beams)) return;
  for (uint32_t i = 0; i < beams; i++)
    echoes->items[i] = (xodr_echo){.range = radar->range, .azimuth = ((double)i - half) * radar->resolution};
  RoadUsers users = {0};
  find_road_users(simulation, error, radar->range + ego->half_length, &users);
  FOR_RANGE(index, SINCE(users, 0)) {
    RoadUser other = users.items[index];
    Footprint box = other.box;
    double apart = plan_distance(box.centre, from), strength = other.kind == XODR_ACTOR_PEDESTRIAN ? WALKER_ECHO : 1;
    if (fabs(box.centre.z - ego->centre.z) > LEVEL_HEIGHT + MAX_GRADE * apart) continue;
    // A beam is as wide as the gap to the next, so a far pedestrian does not slip between two.
    if (other.kind == XODR_ACTOR_PEDESTRIAN)
      box.half_length = box.half_width = greater(WALKER_RADIUS, apart * radar->resolution / 2);
    for (xodr_echo *echo = echoes->items; echo < echoes->items + beams; echo++) {
      Vec2 ray = rotate2(direction_of(echo->azimuth), ego->direction);
      double facing = 0, range = ray_to_box(from, ray, &box, &facing),
             weakening = FULL_ECHO_RANGE / greater(range, FULL_ECHO_RANGE);
      if (range > echo->range) continue;
      double radial = xodr_vec2_dot(xodr_vec2_subtract(other.velocity, velocity), ray);
      *echo = (xodr_echo){{0, 0, box.centre.z + RADAR_HEIGHT},       range,   echo->azimuth, radial,
                          strength * facing * weakening * weakening, other.id};
    }
  }
  free(users.items);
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
