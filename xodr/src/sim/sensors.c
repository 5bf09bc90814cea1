// Radar, and the borders of the lane ahead.
#include "sim/simulation.h"

#define RADAR_HEIGHT 0.5
#define FULL_ECHO_RANGE 10.0 // metres: from here on a face-on echo weakens with the square of the range
#define WALKER_ECHO 0.2 // of a car's
#define FORK_LOOK 15.0 // metres into each branch at which the straightest is chosen

// By Box and Muller.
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
void sense_radar(Simulation *simulation, const Radar *radar, Echoes *echoes) {
  const Footprint *ego = &simulation->footprint;
  const Motion *motion = &simulation->motion;
  Vec3 from = raised(moved(ego->centre, (Vec3){ego->direction.x, ego->direction.y, 0}, ego->half_length), RADAR_HEIGHT);
  Vec2 velocity =
      rotate2((Vec2){motion->speed, motion->side_speed + motion->yaw_rate * ego->half_length}, ego->direction);
  uint32_t half = (uint32_t)(radar->field_of_view / 2 / radar->resolution + 1e-9), beams = 2 * half + 1;
  echoes->count = 0;
  if (!RESERVE(&simulation->error, *echoes, beams)) return;
  for (uint32_t i = 0; i < beams; i++)
    echoes->items[i] = (Echo){.range = radar->range, .azimuth = ((double)i - half) * radar->resolution};
  for (uint32_t index = 0; index < road_user_count(simulation); index++) {
    RoadUser other = road_user(simulation, index);
    Footprint box = other.box;
    double apart = plan_distance(box.centre, from), strength = other.id < FIRST_WALKER_ID ? 1 : WALKER_ECHO;
    if (!other.id || apart > radar->range + MAX_CAR_LENGTH ||
        fabs(box.centre.z - ego->centre.z) > LEVEL_HEIGHT + 0.05 * apart)
      continue;
    // A beam is as wide as the gap to the next, so a far pedestrian does not slip between two.
    if (other.id >= FIRST_WALKER_ID)
      box.half_length = box.half_width = greater(WALKER_RADIUS, apart * radar->resolution / 2);
    for (Echo *echo = echoes->items; echo < echoes->items + beams; echo++) {
      Vec2 ray = rotate2(direction_of(echo->azimuth), ego->direction);
      double facing = 0, range = ray_to_box(from, ray, &box, &facing),
             weakening = FULL_ECHO_RANGE / greater(range, FULL_ECHO_RANGE);
      if (range > echo->range) continue;
      double radial = xodr_vec2_dot(xodr_vec2_subtract(other.velocity, velocity), ray);
      *echo = (Echo){{0, 0, box.centre.z + RADAR_HEIGHT},       range,   echo->azimuth, radial,
                     strength * facing * weakening * weakening, other.id};
    }
  }
  Random random = {simulation->seed ^ (simulation->ticks + 1) * 0xD1B54A32D192ED03ULL};
  for (uint32_t i = 0; i < beams; i++) {
    Echo echo = echoes->items[i];
    if (echo.id == 0) continue;
    echo.range = greater(echo.range + radar->range_noise * random_normal(&random), 0);
    echo.azimuth += radar->azimuth_noise * random_normal(&random);
    echo.radial_speed += radar->speed_noise * random_normal(&random);
    Vec2 ray = rotate2(direction_of(echo.azimuth), ego->direction);
    echo.point = (Vec3){from.x + echo.range * ray.x, from.y + echo.range * ray.y, echo.point.z};
    echoes->items[echoes->count++] = echo;
  }
}

static const Passage *straightest(const Map *map, Way way) {
  const Passage *best = NULL;
  double least = INFINITY, heading = way_heading(map, way, way_exit(map, way));
  FOR_DEPARTURES(passage, map, way) {
    double turn =
        fabs(wrap_angle(way_heading(map, passage->to, passage->to_s + way_sign(passage->to) * FORK_LOOK) - heading));
    if (fabs(passage->from_s - way_exit(map, way)) > S_TOLERANCE || turn >= least) continue;
    least = turn;
    best = passage;
  }
  return best;
}

uint32_t sense_borders(const Simulation *simulation, double spacing, uint32_t most, Vec2 *pairs) {
  const Map *map = simulation->map;
  const Footprint *ego = &simulation->footprint;
  if (!simulation->lane.key) return 0;
  double s = simulation->lane.s;
  Way way = way_of(simulation->lane.key, false);
  way += fabs(wrap_angle(way_heading(map, way, s) - simulation->motion.heading)) > PI / 2;
  for (uint32_t count = 0; count < most; count++) {
    // Lanes without length could lead round for ever.
    for (int hops = 0; way_sign(way) * (s - way_exit(map, way)) > 0; hops++) {
      const Passage *passage = hops < 32 ? straightest(map, way) : NULL;
      if (!passage) return count;
      s = passage->to_s + way_sign(passage->to) * fabs(s - way_exit(map, way));
      way = passage->to;
    }
    CrossSection cross;
    cross_section_at(map, way_section(map, way), s, &cross);
    uint32_t slot = way / 2 - cross.section->lanes.first;
    for (uint32_t side = 0; side < 2; side++) {
      Vec3 away = subtract(lane_surface(map, &cross, slot, cross.borders[slot + (side == way % 2)]), ego->centre);
      pairs[2 * count + side] = rotate2((Vec2){away.x, away.y}, (Vec2){ego->direction.x, -ego->direction.y});
    }
    s += way_sign(way) * spacing;
  }
  return most;
}
