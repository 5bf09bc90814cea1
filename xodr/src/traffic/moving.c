#include "traffic/moving.h"

#include "traffic/visits.h"

// These compare readings exactly as update_outlook works them out, so that no event is missed by rounding.
static void pass_path(Traffic *traffic, const Car *car, uint32_t index) {
  const Network *network = &traffic->network;
  Visit *visit = &traffic->visits[index];
  Range marks = network->paths.items[visit->path].marks;
  double zero = path_zero(traffic, visit), half = car->driver.half_length;
  while (visit->marks_passed < marks.count &&
         car->odometer >= zero + network->marks.items[marks.first + visit->marks_passed].at - half)
    pass_mark(traffic, visit);
  if (car->odometer >= zero - half) release_room(traffic, index);
  if (car->odometer >= zero + half + TAIL_ROOM) leave_queue(traffic, index);
}

static double path_end(const Traffic *traffic, const Visit *visit) {
  return path_zero(traffic, visit) + path_line(&traffic->network, visit->path)->length;
}

// A car leaves as its front reaches the end of the lanes, so that it never hangs over whatever lies beyond.
static bool has_reached_the_end(const Traffic *traffic, const Car *car) {
  const Visit *last = last_visit(traffic, car);
  if (last->path == NONE) return car->odometer >= path_zero(traffic, last) - car->driver.half_length;
  return last->grant && car->odometer >= path_end(traffic, last) - car->driver.half_length;
}

void pass_events(Traffic *traffic, Car *car) {
  bool is_leaving = has_reached_the_end(traffic, car);
  if (car->change.length > 0 && (is_leaving || car->odometer >= car->change.start + car->change.length)) {
    end_visit(traffic, visit_index(traffic, car, MAX_VISITS));
    car->change.length = 0;
  }
  for (uint32_t number = 0; number < car->visit_count; number++) {
    if (is_leaving) end_visit(traffic, visit_index(traffic, car, number));
    else if (visit_of(traffic, car, number)->grant) pass_path(traffic, car, visit_index(traffic, car, number));
  }
  if (is_leaving) {
    car->id = 0;
    car->left_at = traffic->clock.time;
    traffic->clock.absent++;
    return;
  }
  while (car->visit_count > 1 &&
         car->odometer >= path_end(traffic, visit_of(traffic, car, 0)) + car->driver.half_length) {
    end_visit(traffic, visit_index(traffic, car, 0));
    car->first = (car->first + 1) % VISIT_PLACES;
    car->visit_count--;
  }
  update_outlook(traffic, car);
}
