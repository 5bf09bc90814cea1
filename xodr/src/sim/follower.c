#include "sim/follower.h"

#include "query/speeds.h"
#include "route/stops.h"
#include "route/ways.h"
#include "sim/score/score.h"
#include "traffic/idm.h"

#define SIGHT 70 // The follower looks this many metres ahead.
#define MIN_SEGMENT 0.3 // Points of a course that are closer than this many metres count as one.
#define SIDE_MARGIN 0.25 // It keeps this many metres free on each side.
#define BEND_ACCELERATION 2.0 // It takes bends at this many m/s² sideways.
#define BEND_SPAN 3 // A bend is measured over this many metres.
// It steers for a point that lies this many metres, plus this many seconds of its way, ahead.
#define PURSUIT_METRES 3.5
#define PURSUIT_SECONDS 0.45
#define CAR_FORESIGHT 2.0 // This many seconds of a crossing car's way count as taken.
#define YELLOW_BRAKING 3.5 // It stops for yellow if that takes fewer m/s² than this.
// A light is the ego's own if the course passes this near to its stop line, at an angle with at least this cosine.

bool xodr_sim_follow(xodr_sim *sim, const xodr_point *points, uint32_t point_count, xodr_error *error) {
  error = CLEARED(error);
  bool is_line = point_count >= 2;
  for (uint32_t i = 0; i < point_count; i++) is_line = is_line && is_finite_point(points[i]);
  if (!require_ego(sim, error) || !require(error, is_line, "A line to follow needs at least two points, all finite."))
    return false;
  know_line(&sim->known_route, &sim->error, points, point_count, sim->footprint.centre, sim->motion.heading);
  Course *course = &sim->course;
  course->points.count = course->segment = 0;
  // Where lanes meet, a route may step back by a few millimetres, which would seem to lie ahead for ever.
  for (uint32_t i = 0; i < point_count && !failed(&sim->error); i++) {
    bool is_needed = !i || (i + 1 == point_count && course->points.count < 2);
    if (is_needed || plan_distance(points[i], course->points.items[course->points.count - 1]) >= MIN_SEGMENT)
      PUSH(&sim->error, course->points, points[i]);
  }
  score_route(sim, points, point_count);
  return is_sound(sim, error);
}

// The course ahead of the ego, a footprint for each metre. Gives their number.
static int look_ahead(Simulation *simulation, Footprint ahead[SIGHT]) {
  Course *course = &simulation->course;
  const Vec3 *points = course->points.items;
  double along = 0;
  for (;; course->segment++) {
    Vec3 chord = subtract(points[course->segment + 1], points[course->segment]);
    along = dot(subtract(simulation->footprint.centre, points[course->segment]), unit(chord));
    if (course->segment + 2 == course->points.count || (along < norm(chord) && norm(chord) > 1e-6)) break;
  }
  int count = 0;
  for (uint32_t i = course->segment; i + 1 < course->points.count; i++) {
    Vec3 chord = subtract(points[i + 1], points[i]), direction = unit((Vec3){chord.x, chord.y, 0});
    while (along < norm(chord) && count < SIGHT && norm2(chord.x, chord.y) > 1e-6) {
      ahead[count++] = (Footprint){moved(points[i], unit(chord), along),
                                   {direction.x, direction.y},
                                   EGO_LENGTH / 2,
                                   EGO_WIDTH / 2 + SIDE_MARGIN};
      along++;
    }
    if (count == SIGHT) break;
    along -= norm(chord);
  }
  return count;
}

static double braking_for_cars(const Simulation *simulation, const Footprint *ahead, int count) {
  const Footprint *ego = &simulation->footprint;
  double braking = 0;
  FOR_RANGE(index, SINCE(simulation->around, 0)) {
    const RoadUser *user = &simulation->around.items[index];
    Footprint box = user->box, soon = box;
    Vec3 away = subtract(box.centre, ego->centre);
    double speed = xodr_vec2_length(user->velocity);
    if (norm(away) > SIGHT || away.x * ego->direction.x + away.y * ego->direction.y < 0) continue;
    soon.half_length += speed * CAR_FORESIGHT / 2;
    soon.centre = moved(box.centre, (Vec3){user->velocity.x, user->velocity.y, 0}, CAR_FORESIGHT / 2);
    for (int i = 0; i < count; i++) {
      if (!footprints_overlap(&ahead[i], &box) && (i < 2 || !footprints_overlap(&ahead[i], &soon))) continue;
      double along = box.direction.x * ahead[i].direction.x + box.direction.y * ahead[i].direction.y;
      braking = greater(braking, idm_braking(simulation->motion.speed, i - 1, greater(speed * along, 0)));
      break;
    }
  }
  return braking;
}

static double braking_for_walkers(const Simulation *simulation, const Footprint *ahead, int count) {
  int nearest = count;
  FOR_RANGE(index, SINCE(simulation->walkers, 0)) {
    const Walker *walker = &simulation->walkers.items[index];
    if (plan_distance(walker->position, ahead->centre) > SIGHT) continue;
    Footprint claim = walker_claim(walker);
    // Once on a crossing, it drives on.
    if (footprints_overlap(ahead, &claim)) claim = walker_body(walker);
    for (int i = 2; i < nearest; i++) {
      if (footprints_overlap(&ahead[i], &claim)) nearest = i;
    }
  }
  return nearest < count ? idm_braking(simulation->motion.speed, nearest - 1, 0) : 0;
}

static double braking_for_lights(const Simulation *simulation, const Footprint *ahead, int count) {
  const Map *map = simulation->map;
  double speed = simulation->motion.speed, braking = 0;
  xodr_matches stops = {0};
  xodr_error error = {0};
  FOR_RANGE(signal, SINCE(map->signals, 0)) {
    xodr_light state = traffic_light(simulation->traffic, signal);
    if (state == XODR_LIGHT_GREEN || state == XODR_LIGHT_NONE) continue;
    find_stops(map, &error, &map->signals.items[signal], &stops);
    for (uint32_t k = 0; k < stops.count; k++)
      for (int i = 3; i < count; i++) {
        if (norm(subtract(stops.items[k].position, ahead[i].centre)) > STOP_LINE_REACH ||
            xodr_vec2_dot(direction_of(way_heading(map, usual_way(map, stops.items[k].key), stops.items[k].s)),
                          ahead[i].direction) < STOP_LINE_COSINE)
          continue;
        double gap = i - EGO_LENGTH / 2 + 1;
        if (state == XODR_LIGHT_RED || speed * speed / (2 * gap) < YELLOW_BRAKING)
          braking = greater(braking, idm_braking(speed, gap, 0));
        break;
      }
  }
  free(stops.items);
  return braking;
}

static double allowed_speed(const Simulation *simulation, const Footprint *ahead, int count) {
  const Lane *lane = map_lane(simulation->map, simulation->lane.key);
  double limit = lane ? way_speed_limit(simulation->map, usual_way(simulation->map, simulation->lane.key),
                                        simulation->lane.s, XODR_VEHICLE_PASSENGER_CAR)
                            .max
                      : NAN;
  double allowed = limit > 0 ? lesser(limit, TOP_SPEED) : USUAL_LIMIT;
  for (int i = 0; i + BEND_SPAN < count; i++) {
    Vec2 a = ahead[i].direction, b = ahead[i + BEND_SPAN].direction;
    double curvature = greater(norm2(b.x - a.x, b.y - a.y) / BEND_SPAN, 1e-6);
    allowed = lesser(allowed, sqrt(BEND_ACCELERATION / curvature + 2 * GENTLE_BRAKING * i));
  }
  return allowed;
}

void follow_course(Simulation *simulation) {
  Footprint ahead[SIGHT];
  int count = look_ahead(simulation, ahead);
  if (count < 2) {
    simulation->control = (xodr_control){.brake = 1};
    return;
  }
  const Footprint *ego = &simulation->footprint;
  double speed = greater(simulation->motion.speed, 0), allowed = allowed_speed(simulation, ahead, count);
  double braking = greater(braking_for_cars(simulation, ahead, count), braking_for_lights(simulation, ahead, count));
  braking = greater(braking, braking_for_walkers(simulation, ahead, count));
  if (count < SIGHT) braking = greater(braking, idm_braking(speed, count + STANDING_GAP - 1, 0));
  double grade = simulation->slope.x * ego->direction.x + simulation->slope.y * ego->direction.y;
  double acceleration = lesser(idm_free(speed, allowed) - braking, 2 * (allowed - speed)) + GRAVITY * (grade + ROLLING);
  double reach = lesser(PURSUIT_METRES + PURSUIT_SECONDS * speed, count - 1.001);
  Vec3 goal = between(ahead[(int)reach].centre, ahead[(int)reach + 1].centre, reach - floor(reach));
  // Pure pursuit steers the rear axle.
  Vec2 local =
      rotate2((Vec2){goal.x - ego->centre.x, goal.y - ego->centre.y}, (Vec2){ego->direction.x, -ego->direction.y});
  local.x += simulation->chassis.wheelbase / 2;
  double angle = atan(2 * simulation->chassis.wheelbase * local.y / (local.x * local.x + local.y * local.y));
  simulation->control = (xodr_control){clamp(acceleration / MAX_DRIVE, 0, 1), clamp(-acceleration / MAX_BRAKE, 0, 1),
                                       clamp(angle / simulation->chassis.max_steering, -1, 1)};
}
