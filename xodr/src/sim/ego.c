#include "sim/ego.h"

#include "model/surface.h"

#define MAX_STEP_UP 1.0 // A lane that is more metres than this above or below the ego is on another level.
#define SHOULDER_REACH 30.0 // Beside the lanes, the ego keeps to the height of one within this many metres.
#define MIN_UPRIGHT 0.2 // A normal counts as having at least this much z, which bounds the slope.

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
  simulation->slope = (Vec2){-up.x / greater(up.z, MIN_UPRIGHT), -up.y / greater(up.z, MIN_UPRIGHT)};
  simulation->lane = match;
}

void place_ego(Simulation *simulation, xodr_lane_place place, double speed) {
  xodr_surface_point start = {0};
  xodr_lane_point(simulation->map, place.key, place.s, place.offset, &start);
  simulation->has_ego = true;
  simulation->motion = (Motion){{start.position.x, start.position.y}, start.heading, speed};
  simulation->footprint = (Footprint){start.position, {1, 0}, EGO_LENGTH / 2, EGO_WIDTH / 2};
  settle_ego(simulation);
}

static bool was_touching(const Simulation *simulation, uint32_t count, uint32_t id) {
  for (uint32_t i = 0; i < count; i++) {
    if (simulation->touching.items[i] == id) return true;
  }
  return false;
}

// This tick's contacts are listed after the last tick's, and then take their place.
void find_collisions(Simulation *simulation) {
  const Footprint *ego = &simulation->footprint;
  uint32_t earlier = simulation->touching.count;
  FOR_RANGE(i, SINCE(simulation->around, 0)) {
    const RoadUser *other = &simulation->around.items[i];
    if (!footprints_overlap(ego, &other->box)) continue;
    PUSH(&simulation->error, simulation->touching, other->id);
    if (was_touching(simulation, earlier, other->id)) continue;
    double relative = xodr_vec2_length(
        xodr_vec2_subtract(other->velocity, xodr_vec2_scale(ego->direction, simulation->motion.speed)));
    PUSH(&simulation->error, simulation->collisions,
         (xodr_collision){(double)simulation->ticks * simulation->tick, other->id, relative, other->kind});
  }
  simulation->touching.count -= earlier;
  FOR_RANGE(i, SINCE(simulation->touching, 0)) simulation->touching.items[i] = simulation->touching.items[earlier + i];
}

void move_ego(Simulation *simulation) {
  Vec2 ahead = simulation->footprint.direction;
  double grade = simulation->slope.x * ahead.x + simulation->slope.y * ahead.y;
  bicycle_step(&simulation->motion, &simulation->chassis, &simulation->control, grade, simulation->tick);
  settle_ego(simulation);
}

// ---- The public API

bool xodr_get_ego(const xodr_sim *sim, xodr_ego *out) {
  if (!sim->has_ego) return false;
  const Footprint *box = &sim->footprint;
  // This is the rise along the ego's heading, and to its left.
  Vec2 slope = rotate2(sim->slope, (Vec2){box->direction.x, -box->direction.y});
  *out = (xodr_ego){
      .position = box->centre,
      .heading = sim->motion.heading,
      .speed = sim->motion.speed,
      .side_speed = sim->motion.side_speed,
      .yaw_rate = sim->motion.yaw_rate,
      .pitch = atan(slope.x),
      .roll = atan(slope.y / norm2(1, slope.x)),
      .control = sim->control,
      .steering_wheel = sim->control.steering * sim->chassis.max_steering * sim->chassis.steering_ratio,
      .lane = sim->lane.key ? sim->lane : (xodr_match){0},
  };
  return true;
}

bool xodr_sim_control(xodr_sim *sim, const xodr_control *control, xodr_error *error) {
  error = CLEARED(error);
  bool has_numbers = !isnan(control->throttle) && !isnan(control->brake) && !isnan(control->steering);
  if (!require_ego(sim, error) || !require(error, has_numbers, "A control must not be NaN.")) return false;
  sim->course.points.count = 0;
  sim->control = (xodr_control){clamp(control->throttle, 0, 1), clamp(control->brake, 0, 1),
                                clamp(control->steering, -1, 1), control->is_reversing};
  return true;
}

bool xodr_get_collision(const xodr_sim *sim, uint32_t index, xodr_collision *out) {
  if (index >= sim->collisions.count) return false;
  *out = sim->collisions.items[index];
  return true;
}
