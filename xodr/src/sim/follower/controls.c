#include "sim/follower/controls.h"

#include "sim/follower/pace.h"
#include "sim/follower/waypoints.h"

#define EASY_JERK 3.0 // The acceleration changes by this many m/s³,
#define URGENT_JERK 8.0 // and by this many more for each m/s² that it must brake more than gently.
// It steers for a point that lies this many metres, plus this many seconds of its way, ahead.
#define PURSUIT_METRES 2.5
#define PURSUIT_SECONDS 0.45
#define UNDERSTEER 0.002 // The tyres' slip takes this many radians of steering for each m/s² sideways.

static void work_pedals(Simulation *sim) {
  FollowerState *state = &sim->follower.state;
  double speed = sim->motion.speed, wanted = clamp(state->wanted, -MAX_BRAKE, FOLLOWER_ACCELERATION);
  // The brake of a standing car can be let go at once.
  if (speed == 0 && wanted > 0) state->acceleration = greater(state->acceleration, 0);
  double down = EASY_JERK + URGENT_JERK * greater(-wanted - GENTLE_BRAKING, 0);
  state->acceleration += clamp(wanted - state->acceleration, -down * sim->tick, EASY_JERK * sim->tick);
  double grade = xodr_vec2_dot(sim->slope, sim->footprint.direction);
  double push = state->acceleration + GRAVITY * (grade + ROLLING) + DRAG * speed * speed / sim->chassis.mass;
  if (fabs(speed) < STANDSTILL && state->acceleration < 0) push = state->acceleration - GRAVITY * fabs(grade);
  sim->control.throttle = clamp(push / lesser(MAX_DRIVE, POWER / greater(speed, 1)), 0, 1);
  sim->control.brake = clamp(-push / MAX_BRAKE, 0, 1);
}

// Beyond the last waypoint, the way goes straight on.
static Vec3 point_ahead(const Follower *follower, double along) {
  const Waypoint *items = follower->waypoints.items;
  uint32_t index = follower->state.nearest;
  along = greater(along, items[index].along);
  while (index + 1 < follower->waypoints.count && items[index + 1].along <= along) index++;
  const Waypoint *from = &items[index];
  if (index + 1 < follower->waypoints.count)
    return between(from->position, from[1].position, (along - from->along) / (from[1].along - from->along));
  Vec2 direction = waypoint_direction(follower, index - (index > 0));
  return moved(from->position, (Vec3){direction.x, direction.y}, along - from->along);
}

double pursuit_curvature(const Simulation *sim, const Footprint *pose, double along, double speed) {
  Vec3 goal = point_ahead(&sim->follower, along + PURSUIT_METRES + (PURSUIT_SECONDS + sim->tick) * speed);
  // For a goal behind the rear axle, the ego turns as for one beside it.
  Vec2 local = point_seen_from(pose, goal);
  local.x += sim->chassis.wheelbase / 2;
  return local.x > 0 ? 2 * local.y / xodr_vec2_dot(local, local) : copysign(1, local.y);
}

static void steer(Simulation *sim) {
  double speed = greater(sim->motion.speed, 0), wheelbase = sim->chassis.wheelbase;
  double curvature = pursuit_curvature(sim, &sim->footprint, sim->follower.state.along, speed);
  double angle = atan(wheelbase * curvature) + UNDERSTEER * speed * speed * curvature;
  sim->control.steering = clamp(angle / sim->chassis.max_steering, -1, 1);
}

void work_controls(Simulation *sim) {
  sim->control = (xodr_control){0};
  work_pedals(sim);
  steer(sim);
}
