#include "sim/world.h"

#include "sim/cars.h"

RoadUser road_user(const Simulation *simulation, uint32_t index) {
  const Traffic *traffic = &simulation->traffic;
  if (index >= traffic->car_count) {
    const Walker *walker = &simulation->walkers.items[index - traffic->car_count];
    return (RoadUser){XODR_FIRST_PEDESTRIAN_ID + index - traffic->car_count,
                      walker_body(walker),
                      {walker->velocity.x, walker->velocity.y}};
  }
  const Car *car = &traffic->cars[index];
  if (!car->id) return (RoadUser){0};
  Footprint box = car_footprint(traffic, car);
  return (RoadUser){car->id, box, xodr_vec2_scale(box.direction, car->speed)};
}

bool is_sound(const Simulation *simulation, xodr_error *error) {
  if (error) *error = simulation->error;
  return !failed(&simulation->error);
}

bool require_ego(const Simulation *simulation, xodr_error *error) {
  if (!is_sound(simulation, error)) return false;
  if (!simulation->has_ego) fail(error, "no-ego", 0, "This simulation has no ego. Give one in the option \"ego\".");
  return simulation->has_ego;
}
