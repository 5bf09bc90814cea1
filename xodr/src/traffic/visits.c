#include "traffic/visits.h"

#include "traffic/lights.h"

// ---- Queues

void begin_visit(Traffic *traffic, Car *car, uint32_t number, uint32_t link, double zero, uint32_t ahead) {
  Queue *queue = &traffic->queues[link];
  Visit *visits = traffic->visits;
  uint32_t index = visit_index(traffic, car, number), behind = ahead == NONE ? queue->front : visits[ahead].behind;
  visits[index] = (Visit){.zero = zero,
                          .asking_since = NAN,
                          .link = link,
                          .path = choose_path(traffic, car, link, false),
                          .ahead = ahead,
                          .behind = behind,
                          .is_queued = true,
                          .takes_room = true};
  *(ahead == NONE ? &queue->front : &visits[ahead].behind) = index;
  *(behind == NONE ? &queue->rear : &visits[behind].ahead) = index;
  queue->room -= room_needed(car);
}

void release_room(Traffic *traffic, uint32_t index) {
  Visit *visit = &traffic->visits[index];
  if (visit->takes_room) traffic->queues[visit->link].room += room_needed(car_of(traffic, index));
  visit->takes_room = false;
}

void leave_queue(Traffic *traffic, uint32_t index) {
  Visit *visits = traffic->visits, *visit = &visits[index];
  Queue *queue = &traffic->queues[visit->link];
  if (!visit->is_queued) return;
  *(visit->ahead == NONE ? &queue->front : &visits[visit->ahead].behind) = visit->behind;
  *(visit->behind == NONE ? &queue->rear : &visits[visit->behind].ahead) = visit->ahead;
  visit->ahead = visit->behind = NONE;
  visit->is_queued = false;
  release_room(traffic, index);
}

void find_in_queue(const Traffic *traffic, uint32_t link, double at, uint32_t *ahead, uint32_t *behind) {
  *behind = NONE;
  *ahead = traffic->queues[link].rear;
  while (*ahead != NONE && place_in_queue(traffic, *ahead) < at) {
    *behind = *ahead;
    *ahead = traffic->visits[*ahead].ahead;
  }
}

// ---- Grants

void pass_mark(Traffic *traffic, Visit *visit) {
  const Network *network = &traffic->network;
  uint32_t mark = network->paths.items[visit->path].marks.first + visit->marks_passed++;
  expect_at_light(traffic, &network->marks.items[mark], visit->phase, -1);
}

static void end_grant(Traffic *traffic, uint32_t index) {
  Visit *visits = traffic->visits, *visit = &visits[index];
  if (!visit->grant) return;
  while (visit->marks_passed < traffic->network.paths.items[visit->path].marks.count) pass_mark(traffic, visit);
  if (visit->earlier != NONE) visits[visit->earlier].later = visit->later;
  *(visit->later == NONE ? &traffic->last_grants[visit->path] : &visits[visit->later].earlier) = visit->earlier;
  visit->grant = 0;
}

void end_visit(Traffic *traffic, uint32_t index) {
  leave_queue(traffic, index);
  end_grant(traffic, index);
}

void give_grant(Traffic *traffic, Car *car) {
  const Network *network = &traffic->network;
  uint32_t index = visit_index(traffic, car, car->visit_count - 1);
  Visit *visit = &traffic->visits[index];
  const Path *path = &network->paths.items[visit->path];
  const Mark *light = first_light_on(network, path, car->driver.kind);
  visit->grant = ++traffic->clock.last_grant;
  visit->phase = light ? light->phase : NONE;
  visit->marks_passed = 0;
  visit->refusal = NOT_REFUSED;
  visit->is_unhindered = false;
  visit->earlier = traffic->last_grants[visit->path];
  visit->later = NONE;
  if (visit->earlier != NONE) traffic->visits[visit->earlier].later = index;
  traffic->last_grants[visit->path] = index;
  FOR_RANGE(i, path->marks) expect_at_light(traffic, &network->marks.items[i], visit->phase, 1);
  // The car is now sure to leave its link, so another may follow it in. A light could still stop it, though.
  if (!network->links.items[visit->link].has_lights) release_room(traffic, index);
  if (path->to != NONE)
    begin_visit(traffic, car, car->visit_count++, path->to,
                path_zero(traffic, visit) + path_line(network, visit->path)->length, traffic->queues[path->to].rear);
  update_outlook(traffic, car);
}

void revoke_grant(Traffic *traffic, uint32_t index) {
  Visit *visit = &traffic->visits[index];
  Car *car = car_of(traffic, index);
  if (!visit->grant) return;
  if (visit->behind != NONE) revoke_grant(traffic, visit->behind);
  if (visit != last_visit(traffic, car)) {
    uint32_t next = index - index % VISIT_PLACES + (index + 1) % VISIT_PLACES;
    revoke_grant(traffic, next);
    end_visit(traffic, next);
    car->visit_count--;
  }
  end_grant(traffic, index);
  if (!visit->takes_room) traffic->queues[visit->link].room -= room_needed(car);
  visit->takes_room = true;
  update_outlook(traffic, car);
}

// ---- Plans

static double weight_for(const Traffic *traffic, const Car *car, uint32_t index, bool needs_room) {
  const Path *path = &traffic->network.paths.items[index];
  if (!admits(path_line(&traffic->network, index)->kinds, car->driver.kind)) return 0;
  return needs_room && (path->to == NONE || traffic->queues[path->to].room < room_needed(car)) ? 0 : path->weight;
}

uint32_t choose_path(Traffic *traffic, const Car *car, uint32_t link, bool needs_room) {
  uint32_t chosen = NONE;
  double total = 0;
  // Each path replaces the choice so far with its share of the weights so far.
  FOR_RANGE(i, traffic->network.links.items[link].paths) {
    double weight = weight_for(traffic, car, i, needs_room);
    total += weight;
    if (weight > 0 && (chosen == NONE || random_share(&traffic->clock.random) * total < weight)) chosen = i;
  }
  return chosen;
}

// A reading of the car's front, its centre or its rear is given as the odometer at that moment.
static void expect_event(Car *car, double odometer) {
  if (odometer > car->odometer) car->next_event = lesser(car->next_event, odometer);
}

static void look_at_line(const Network *network, Car *car, uint32_t index, double zero) {
  const Line *line = &network->lines.items[index];
  if (zero <= car->odometer) {
    car->line = index;
    car->line_zero = zero;
    return;
  }
  double speed = network->samples.items[line->samples.first].speeds[car->driver.size];
  car->slowing = lesser(car->slowing, speed * speed + 2 * GENTLE_BRAKING * zero);
  expect_event(car, zero);
}

// A car stops for a sign near the zone's start before it asks for a grant, and for one further in on its way through.
static void look_at_path(const Traffic *traffic, Car *car, const Visit *visit) {
  const Network *network = &traffic->network;
  const Path *path = &network->paths.items[visit->path];
  double zero = path_zero(traffic, visit), half = car->driver.half_length;
  look_at_line(network, car, line_of_path(network, visit->path), zero);
  FOR_RANGE(i, path->marks) {
    const Mark *mark = &network->marks.items[i];
    if (mark->phase == NONE && admits(mark->kinds, car->driver.kind) && zero + mark->at > car->stopped_for)
      car->sign_at = lesser(car->sign_at, mark->at <= SAME_STOP ? zero : zero + mark->at);
  }
  if (!visit->grant) {
    car->hold_at = zero;
    return;
  }
  if (visit->marks_passed < path->marks.count)
    expect_event(car, zero + network->marks.items[path->marks.first + visit->marks_passed].at - half);
  expect_event(car, zero - half);
  expect_event(car, zero + half);
  expect_event(car, zero + path_line(network, visit->path)->length + (path->to == NONE ? -half : half));
}

void update_outlook(Traffic *traffic, Car *car) {
  car->next_event = car->hold_at = car->sign_at = car->slowing = INFINITY;
  for (uint32_t number = 0; number < car->visit_count; number++) {
    const Visit *visit = visit_of(traffic, car, number);
    look_at_line(&traffic->network, car, visit->link, visit->zero);
    if (visit->path != NONE) look_at_path(traffic, car, visit);
    else car->next_event = lesser(car->next_event, path_zero(traffic, visit) - car->driver.half_length);
  }
  car->hold_at = lesser(car->hold_at, car->sign_at) - STOP_MARGIN;
  if (car->change.length > 0) car->next_event = lesser(car->next_event, car->change.start + car->change.length);
}
