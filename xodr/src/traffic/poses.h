// Tells where a car stands, now and further along its way.
#pragma once

#include "traffic/state.h"

// Returns the car's pose at a reading of its odometer, which must not lie behind the present one.
LinePose pose_ahead(const Traffic *traffic, const Car *car, double odometer);
// Returns the last reading that the car has planned its way for.
double planned_end(const Traffic *traffic, const Car *car);

static inline LinePose car_pose(const Traffic *traffic, const Car *car) {
  if (car->driver.size == LARGE || car->change.length > 0) return pose_ahead(traffic, car, car->odometer);
  return line_pose(&traffic->network, &traffic->network.lines.items[car->line], car->odometer - car->line_zero);
}

static inline Footprint car_footprint(const Car *car, LinePose pose) {
  return (Footprint){pose.position, pose.direction, car->driver.half_length, car->driver.half_width};
}

// Returns a point within ROUGHLY metres of the car's centre, which is quicker to find than its pose.
static inline Vec3 rough_place(const Traffic *traffic, const Car *car) {
  const Line *line = &traffic->network.lines.items[car->line];
  return sample_point(line, sample_before(&traffic->network, line, car->odometer - car->line_zero, &(double){0}));
}
#define ROUGHLY 12.0

// Returns where a car that is changing lanes would be on its old link.
static inline double old_place(const Car *car, double odometer) {
  return car->change.old_start + (odometer - car->change.start) * car->change.old_rate;
}
