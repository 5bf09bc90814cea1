#include "sim/bicycle.h"

#define FRONT_SHARE (4.0 / 9) // of the wheelbase lies between the front axle and the centre of mass
#define STIFFNESS (80000.0 / 1500) // of an axle: N/rad for each kilogram of the car
#define GRIP 0.9
#define MAX_REVERSE_SPEED 8.0
#define KINEMATIC_SPEED 2.0 // m/s; from here to DYNAMIC_SPEED the two models are blended
#define DYNAMIC_SPEED 5.0
#define MAX_STEP 0.005 // seconds: the tyres are stiff

// Brakes and friction stop the car, and never push it back.
static double next_speed(const Motion *motion, const xodr_chassis *chassis, const xodr_control *control, Ground ground,
                         double seconds) {
  double speed = motion->speed, grip = GRIP * ground.friction * GRAVITY;
  double drive = lesser(control->throttle * lesser(MAX_DRIVE, POWER / greater(fabs(speed), 1)), grip);
  double braking = lesser(control->brake * MAX_BRAKE, grip);
  if (control->is_reversing) drive *= -clamp(MAX_REVERSE_SPEED + speed, 0, 1);
  speed += (drive - GRAVITY * ground.grade / norm2(1, ground.grade)) * seconds;
  double loss = (braking + ROLLING * GRAVITY + DRAG * speed * speed / chassis->mass) * seconds;
  return speed - clamp(speed, -loss, loss);
}

static void small_step(Motion *motion, const xodr_chassis *chassis, const xodr_control *control, Ground ground,
                       double seconds) {
  double front = FRONT_SHARE * chassis->wheelbase, rear = chassis->wheelbase - front;
  double angle = control->steering * chassis->max_steering, before = motion->speed;
  double speed = next_speed(motion, chassis, control, ground, seconds);
  double yaw_rate = speed * tan(angle) / chassis->wheelbase, side_speed = yaw_rate * rear;
  double dynamic = clamp((speed - KINEMATIC_SPEED) / (DYNAMIC_SPEED - KINEMATIC_SPEED), 0, 1);
  if (dynamic > 0) {
    // Forces for each kilogram. The moment of inertia is the mass times both arms.
    double grip = GRIP * ground.friction * GRAVITY;
    double front_grip = grip * (1 - FRONT_SHARE), rear_grip = grip * FRONT_SHARE;
    double front_force = clamp(STIFFNESS * (angle - atan((motion->side_speed + front * motion->yaw_rate) / speed)),
                               -front_grip, front_grip);
    double rear_force =
        clamp(-STIFFNESS * atan((motion->side_speed - rear * motion->yaw_rate) / speed), -rear_grip, rear_grip);
    double across = front_force * cos(angle);
    side_speed =
        mix(side_speed, motion->side_speed + (across + rear_force - speed * motion->yaw_rate) * seconds, dynamic);
    yaw_rate = mix(yaw_rate, motion->yaw_rate + (across / rear - rear_force / front) * seconds, dynamic);
    speed += dynamic * (motion->side_speed * motion->yaw_rate - front_force * sin(angle)) * seconds;
  }
  Vec2 moved_by = rotate2((Vec2){(before + speed) / 2 / norm2(1, ground.grade), side_speed},
                          direction_of(motion->heading + yaw_rate * seconds / 2));
  motion->position = (Vec2){motion->position.x + moved_by.x * seconds, motion->position.y + moved_by.y * seconds};
  motion->heading = wrap_angle(motion->heading + yaw_rate * seconds);
  motion->speed = speed;
  motion->side_speed = side_speed;
  motion->yaw_rate = yaw_rate;
}

void bicycle_step(Motion *motion, const xodr_chassis *chassis, const xodr_control *control, Ground ground,
                  double seconds) {
  int steps = (int)ceil(seconds / MAX_STEP - 1e-9);
  for (int i = 0; i < steps; i++) small_step(motion, chassis, control, ground, seconds / steps);
}
