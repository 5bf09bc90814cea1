#include "traffic/changing.h"

#include "traffic/driving.h"
#include "traffic/outsiders.h"
#include "traffic/visits.h"

#define THRESHOLD 0.25 // A change must gain this many m/s².
#define KEEP_TO_KERB 0.15 // A change towards the kerb gets this many m/s² as a bonus, and one away from it loses them.
#define LARGE_TO_KERB 0.4 // Lorries and buses get this many instead.
#define MERGE_BONUS 1.5 // So does a change out of a lane that ends,
#define MERGE_SECONDS 20.0 // within this many seconds.
#define SAFE_BRAKING 1.5 // A change may make someone brake by this many m/s².
#define CHANGE_SECONDS 3.5
#define LONGEST_CHANGE 100.0 // This is in metres.
#define LOOK_PERIOD 1.0 // A driver looks at the other lanes once in this many seconds,
#define PAUSE_SECONDS 8.0 // and keeps the new one for this long.
#define SLOW_SPEED 3.0 // Below this many m/s, a car changes lanes only to pass an outsider.

static void include_block(Surroundings *around, const Car *car, const Block *block, double at) {
  bool is_ahead = (block->from + block->to) / 2 > at;
  double gap = (is_ahead ? block->from - at : at - block->to) - car->driver.half_length;
  Neighbour *neighbour = is_ahead ? &around->ahead : &around->behind;
  // What stands behind is no danger.
  if (gap < neighbour->gap && (is_ahead || gap < 0 || block->speed > 0 || block->is_ego))
    *neighbour = (Neighbour){gap, block->speed};
}

static Surroundings surroundings_between(const Traffic *traffic, const Car *car, uint32_t link, double at,
                                         uint32_t ahead, uint32_t behind) {
  Surroundings around = {{INFINITY}, {INFINITY}, ahead, behind};
  for (int is_ahead = 0; is_ahead < 2; is_ahead++) {
    uint32_t visit = is_ahead ? ahead : behind;
    if (visit == NONE) continue;
    const Car *other = car_of(traffic, visit);
    double apart = (place_in_queue(traffic, visit) - at) * (is_ahead ? 1 : -1);
    *(is_ahead ? &around.ahead : &around.behind) =
        (Neighbour){apart - car->driver.half_length - other->driver.half_length, other->speed, other};
  }
  FOR_BLOCKS(block, traffic, link) {
    if (is_in_the_way(block, car) || block->drives_along) include_block(&around, car, block, at);
  }
  return around;
}

Surroundings surroundings_at(const Traffic *traffic, const Car *car, uint32_t link, double at) {
  uint32_t ahead = NONE, behind = NONE;
  find_in_queue(traffic, link, at, &ahead, &behind);
  return surroundings_between(traffic, car, link, at, ahead, behind);
}

double braking_of(const Neighbour *behind, double speed_ahead) {
  if (isinf(behind->gap)) return 0;
  if (!behind->car) return idm_braking(behind->speed, behind->gap, speed_ahead);
  return behind->car->driver.acceleration * pressure_on(behind->car, behind->gap, speed_ahead);
}

static double braking_for(const Car *car, const Neighbour *ahead) {
  return braking_of(&(Neighbour){ahead->gap, car->speed, car}, ahead->speed);
}

// Returns what the car loses by driving in these surroundings, and what it costs the one behind, in m/s².
static double cost_of(const Car *car, const Surroundings *around) {
  Neighbour alone = around->behind;
  alone.gap += around->ahead.gap + 2 * car->driver.half_length;
  return braking_for(car, &around->ahead) +
         car->driver.politeness * (braking_of(&around->behind, car->speed) - braking_of(&alone, around->ahead.speed));
}

// Returns the metres that the car is sure to cover behind this neighbour, even if that stops as quickly as it will.
static double sure_way(const Neighbour *ahead) {
  return ahead->gap + greater(ahead->speed, 0) * ahead->speed / (2 * FIRM_STOPPING) - (ahead->car ? STANDING_GAP : 0);
}

// Returns the record for a place on a link, or NULL if no change to that side may start there.
static const Abreast *abreast_at(const Network *network, uint32_t link, Side side, double at) {
  uint32_t index = FIND_RECORD(network->abreast, network->links.items[link].abreast[side], at);
  const Abreast *record = index == NONE ? NULL : &network->abreast.items[index];
  return record && at < record->until ? record : NULL;
}

static double place_beside(const Abreast *record, double at) {
  return mix(record->other_at, record[1].other_at, (at - record->at) / greater(record[1].at - record->at, 1e-9));
}

static bool ends_soon(const Network *network, uint32_t link, double at, double speed) {
  return network->links.items[link].must_merge &&
         network->lines.items[link].length - at < MERGE_SECONDS * greater(speed, USUAL_LIMIT);
}

// `ends` are the places on the new link at which the change starts and ends.
static void start_change(Traffic *traffic, Car *car, uint32_t link, const double ends[2], double old_length,
                         uint32_t ahead) {
  Visit *old = visit_of(traffic, car, 0);
  car->change = (Change){ends[1] - ends[0], car->odometer, car->odometer - old->zero, old_length / (ends[1] - ends[0])};
  car->change_at = traffic->clock.time + PAUSE_SECONDS;
  old->path = NONE;
  old->refusal = NOT_REFUSED;
  car->first = (car->first + 1) % VISIT_PLACES;
  begin_visit(traffic, car, 0, link, car->odometer - ends[0], ahead);
  update_outlook(traffic, car);
}

static double bias_for(const Network *network, const Car *car, uint32_t link, Side side, double at) {
  double keeping = car->driver.size == LARGE ? LARGE_TO_KERB : KEEP_TO_KERB;
  if (ends_soon(network, link, at, car->speed)) return MERGE_BONUS;
  return (side == LEFT) == network->links.items[link].is_left_hand ? keeping : -keeping;
}

// A change starts only where it can be finished in both lanes, so that no car comes to stand across the two.
static bool try_side(Traffic *traffic, Car *car, const Surroundings *own, double own_cost, Side side) {
  const Network *network = &traffic->network;
  const Visit *visit = visit_of(traffic, car, 0);
  double at = car->odometer - visit->zero, half = car->driver.half_length;
  double length =
      lesser(clamp(CHANGE_SECONDS * car->speed, shortest_change(car), LONGEST_CHANGE), sure_way(&own->ahead));
  bool is_held_up = !own->ahead.car && own->ahead.speed < STANDING_SPEED && own->ahead.gap < 3 * length;
  double most_gained = own_cost + bias_for(network, car, visit->link, side, at);
  if (!is_held_up && most_gained < THRESHOLD) return false;
  const Abreast *start = abreast_at(network, visit->link, side, at);
  if (!start || length < greater(shortest_change(car), CHANGE_SECONDS / 2 * car->speed) ||
      at + length + half >= start->until)
    return false;
  const Abreast *end = abreast_at(network, visit->link, side, at + length);
  const Line *target = &network->lines.items[start->link];
  if (!end || !admits(target->kinds, car->driver.kind) || traffic->queues[start->link].room < room_needed(car))
    return false;
  const double ends[2] = {place_beside(start, at), place_beside(end, at + length)};
  double stopping = car->speed * car->speed / (2 * STOPPING),
         last = lesser(target->length - ends[0], network->lines.items[visit->link].length - at);
  if (ends[0] < half || ends[1] - ends[0] < length / 2 || ends[1] - ends[0] > 2 * length ||
      greater(length, ends[1] - ends[0]) + stopping + half + 2 * STOP_MARGIN > last ||
      (ends_soon(network, start->link, ends[0], car->speed) && target->length - ends[0] < last + length))
    return false;
  Surroundings beside = surroundings_at(traffic, car, start->link, ends[0]);
  // Nobody gets ahead of a car that has a grant, since grants go in the order of the queue.
  if (beside.visit_behind != NONE && traffic->visits[beside.visit_behind].grant) return false;
  if (lesser(beside.ahead.gap, beside.behind.gap) < STANDING_GAP || sure_way(&beside.ahead) < ends[1] - ends[0] ||
      greater(braking_for(car, &beside.ahead), braking_of(&beside.behind, car->speed)) > SAFE_BRAKING)
    return false;
  if (!is_held_up && most_gained - cost_of(car, &beside) < THRESHOLD) return false;
  start_change(traffic, car, start->link, ends, length, beside.visit_ahead);
  return true;
}

void consider_changing(Traffic *traffic, Car *car) {
  const Visit *visit = visit_of(traffic, car, 0);
  const Link *link = &traffic->network.links.items[visit->link];
  car->change_at = traffic->clock.time + LOOK_PERIOD;
  if (car->visit_count > 1 || visit->grant || car->change.length > 0 || car->driver.kind == XODR_ACTOR_CYCLIST ||
      (!link->abreast[LEFT].count && !link->abreast[RIGHT].count))
    return;
  Surroundings own =
      surroundings_between(traffic, car, visit->link, car->odometer - visit->zero, visit->ahead, visit->behind);
  if (car->speed < SLOW_SPEED && (own.ahead.car || isinf(own.ahead.gap))) return;
  Side inner = link->is_left_hand ? RIGHT : LEFT;
  double cost = cost_of(car, &own);
  if (!try_side(traffic, car, &own, cost, inner)) try_side(traffic, car, &own, cost, !inner);
}
