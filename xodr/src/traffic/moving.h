// Moves a car on, and keeps its visits up with it.
#pragma once

#include "traffic/poses.h"

// Deals with all that the car has reached or left behind. It may leave the map.
void pass_events(Traffic *traffic, Car *car);

static inline void move_car(Traffic *traffic, Car *car, double seconds) {
  car->speed = greater(car->speed + car->acceleration * seconds, 0);
  car->odometer += car->speed * seconds;
  if (car->change.length > 0) visit_of(traffic, car, MAX_VISITS)->zero = car->odometer - old_place(car, car->odometer);
  if (car->odometer >= car->next_event) pass_events(traffic, car);
}
