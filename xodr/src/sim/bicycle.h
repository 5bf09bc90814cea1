// The ego's dynamics: a bicycle model with tyre slip, which becomes the kinematic one at low speed and in reverse.
#pragma once

#include <xodr/sim.h>

#include "geom/vector.h"

#define EGO_LENGTH 4.5 // metres
#define EGO_WIDTH 1.85
#define GRAVITY 9.81 // m/s²
#define MAX_DRIVE 3.5 // Full throttle gives this many m/s² at low speed.
#define POWER 75.0 // At higher speed it gives this many W/kg.
#define DRAG 0.4 // The air resists with this many N at 1 m/s.
#define MAX_BRAKE 8.0 // The full brake takes this many m/s².
#define ROLLING 0.012 // The rolling resistance is this share of the weight.

typedef struct {
  Vec2 position; // of the centre of mass, which is that of the footprint
  double heading;
  double speed, side_speed; // along and to the left of the heading
  double yaw_rate;
} Motion;

// Returns the radians by which the car turns left for each metre ahead.
static inline double curvature_of(const Motion *motion) {
  return motion->speed != 0 ? motion->yaw_rate / motion->speed : 0;
}

// What the tyres stand on.
typedef struct {
  double grade; // This is the road's rise along the heading.
  double friction; // The usual grip is multiplied by this.
} Ground;

void bicycle_step(Motion *motion, const xodr_chassis *chassis, const xodr_control *control, Ground ground,
                  double seconds);
