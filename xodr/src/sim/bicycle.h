// The ego's dynamics: a bicycle model with tyre slip, which becomes the kinematic one at low speed and in reverse.
#pragma once

#include "geom/vector.h"

#define EGO_LENGTH 4.5
#define EGO_WIDTH 1.85
#define GRAVITY 9.81
#define MAX_DRIVE 3.5 // m/s²
#define MAX_BRAKE 8.0
#define ROLLING 0.012 // of the weight

// In the order of VEHICLE_FIELDS in web/sim/options.ts.
typedef struct {
  double mass, wheelbase, steering_ratio;
  double max_steering; // of the road wheels, in radians
} Chassis;

typedef struct {
  double throttle, brake; // 0 to 1
  double steering; // -1 to 1, positive to the left
  double reverse; // 1 in reverse gear
} Control;

typedef struct {
  Vec2 position; // of the centre of mass, which is that of the footprint
  double heading;
  double speed, side_speed; // along and to the left of the heading
  double yaw_rate;
} Motion;

// `grade` is the road's rise along the heading.
void bicycle_step(Motion *motion, const Chassis *chassis, const Control *control, double grade, double seconds);
