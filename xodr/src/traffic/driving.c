#include "traffic/driving.h"

#include "traffic/outsiders.h"

#define HARDEST_BRAKING 8.0 // No car brakes by more m/s² than this, unless it would otherwise touch another.
#define LIMIT_BRAKING 3.0 // A car that is too fast for a limit or a bend slows by at most this many m/s².
#define LEAST_GAP 0.3 // No car comes nearer than this many metres to the one that it follows.
#define QUEUEING_REACH 30.0 // An actor that stands further than this from a link's end is taken to be parked.

// One car's choice of its next speed, which each thing ahead can only lower.
typedef struct {
  const Car *car;
  double seconds;
  double free; // This is the share of its acceleration that it would use on an empty road.
  double speed;
} Choice;

static inline double speed_behind(const Choice *choice, double gap, double speed_ahead) {
  const Car *car = choice->car;
  double acceleration = car->driver.acceleration * (choice->free - pressure_on(car, gap, speed_ahead));
  return car->speed + choice->seconds * greater(acceleration, -HARDEST_BRAKING);
}

static inline double speed_behind_car(const Choice *choice, double gap, const Car *ahead) {
  double speed = speed_behind(choice, gap, ahead->speed);
  return speed * choice->seconds > gap - LEAST_GAP ? (gap - LEAST_GAP) / choice->seconds : speed;
}

// Returns the speed from which the car stops within these metres. Unlike IDM, this does not brake until it must.
static inline double speed_to_stop(const Choice *choice, double metres) {
  double speed = choice->car->speed, step = STOPPING * choice->seconds;
  if (metres <= 0) return 0;
  if ((speed + 3 * step) * (speed + 3 * step) < 2 * STOPPING * metres) return INFINITY;
  double gentle = sqrt(step * step + 2 * STOPPING * metres) - step;
  return lesser(greater(gentle, speed - choice->seconds * speed * speed / (2 * metres)), metres / choice->seconds);
}

static inline void follow_queue(const Traffic *traffic, const Visit *visit, Choice *choice) {
  if (visit->ahead == NONE) return;
  const Car *ahead = car_of(traffic, visit->ahead);
  // Until the one ahead is on the link, the conflict between their paths keeps them apart.
  double rear = rear_of(ahead) - traffic->visits[visit->ahead].zero;
  if (rear < 0) return;
  choice->speed = lesser(choice->speed, speed_behind_car(choice, visit->zero + rear - front_of(choice->car), ahead));
}

// A car with an earlier grant that is still in the way.
typedef struct {
  const Car *car;
  double wait_at; // The own front may go up to this reading,
  double follow_at; // or up to this one, which moves on with the other car.
} Hindrance;

// Returns whether the visit with this earlier grant is in the way.
static inline bool hinders(const Traffic *traffic, const Car *car, const Visit *visit, const Conflict *conflict,
                           uint32_t earlier, Hindrance *out) {
  const Car *other = car_of(traffic, earlier);
  const Overlap *overlap = overlap_for(conflict, car, other);
  double rear = rear_of(other) - path_zero(traffic, &traffic->visits[earlier]), zero = path_zero(traffic, visit);
  *out = (Hindrance){other, zero + overlap->enter - STOP_MARGIN, zero + rear - overlap->lead};
  return rear < overlap->other_leave;
}

// Loops over the grants for a path that were given before this one, from the latest.
#define FOR_EARLIER(index, traffic, path, number) \
  for (uint32_t index = (traffic)->last_grants[path]; (index) != NONE; (index) = (traffic)->visits[index].earlier) \
    if ((traffic)->visits[index].grant < (number))

// A car may either stop before a conflict or follow the other through it, and does whichever lets it go faster.
static void wait_for_earlier(const Traffic *traffic, Visit *visit, Choice *choice) {
  const Car *car = choice->car;
  bool is_hindered = false;
  FOR_RANGE(i, traffic->network.paths.items[visit->path].conflicts) {
    const Conflict *conflict = &traffic->network.conflicts.items[i];
    FOR_EARLIER(earlier, traffic, conflict->other, visit->grant) {
      Hindrance it;
      if (!hinders(traffic, car, visit, conflict, earlier, &it)) continue;
      is_hindered = true;
      double stopping = speed_to_stop(choice, it.wait_at - front_of(car));
      if (stopping >= choice->speed) continue;
      double following = speed_behind_car(choice, it.follow_at - front_of(car), it.car);
      choice->speed = lesser(choice->speed, greater(stopping, following));
    }
  }
  visit->is_unhindered = !is_hindered;
}

double cleared_until(const Traffic *traffic, const Car *car) {
  double until = lesser(car->hold_at, car->yield_at);
  for (uint32_t number = 0; number < car->visit_count && visit_of(traffic, car, number)->grant; number++) {
    const Visit *visit = visit_of(traffic, car, number);
    FOR_RANGE(i, traffic->network.paths.items[visit->path].conflicts) {
      const Conflict *conflict = &traffic->network.conflicts.items[i];
      FOR_EARLIER(earlier, traffic, conflict->other, visit->grant) {
        Hindrance it;
        if (hinders(traffic, car, visit, conflict, earlier, &it) && it.car->speed < STANDING_SPEED)
          until = lesser(until, greater(it.wait_at, it.follow_at));
      }
    }
  }
  return until;
}

// A car leaves enough room behind a parked actor to pull out round it.
static double passing_room(const Traffic *traffic, const Car *car, const Block *block) {
  const Network *network = &traffic->network;
  if (block->is_ego || fabs(block->speed) >= STANDING_SPEED || block->line >= network->links.count ||
      car->change.length > 0 || network->lines.items[block->line].length - block->to < QUEUEING_REACH)
    return 0;
  const Link *link = &network->links.items[block->line];
  return link->abreast[LEFT].count || link->abreast[RIGHT].count ? shortest_change(car) : 0;
}

static void brake_on_line(const Traffic *traffic, uint32_t line, double zero, Choice *choice) {
  const Car *car = choice->car;
  const Block *block = block_ahead(traffic, car, line, car->odometer - zero);
  if (!block) return;
  double gap = zero + block->from - front_of(car), room = passing_room(traffic, car, block);
  choice->speed = lesser(choice->speed, speed_behind(choice, gap, block->speed));
  if (room > 0 && car->speed * car->speed < 2 * FIRM_STOPPING * (gap - room) + STANDING_SPEED)
    choice->speed = lesser(choice->speed, speed_to_stop(choice, gap - room - STANDING_GAP));
}

static void brake_for_outsiders(const Traffic *traffic, Choice *choice) {
  const Car *car = choice->car;
  for (uint32_t number = 0; number < car->visit_count; number++) {
    const Visit *visit = visit_of(traffic, car, number);
    brake_on_line(traffic, visit->link, visit->zero, choice);
    if (visit->path != NONE)
      brake_on_line(traffic, line_of_path(&traffic->network, visit->path), path_zero(traffic, visit), choice);
  }
  const Visit *old = visit_of(traffic, car, MAX_VISITS);
  if (car->change.length > 0 && car->odometer < car->change.start + car->change.length / 2)
    brake_on_line(traffic, old->link, old->zero, choice);
}

static inline double desired_speed(const Traffic *traffic, const Car *car) {
  const Sample *sample = &traffic->network.samples.items[car->sample];
  double allowed = mix(sample->speeds[car->driver.size], sample[1].speeds[car->driver.size], car->share);
  double ahead = car->slowing - 2 * GENTLE_BRAKING * car->odometer;
  if (ahead < allowed * allowed) allowed = sqrt(greater(ahead, 1));
  return lesser(allowed * car->driver.eagerness, car->driver.top_speed);
}

void choose_speed(Traffic *traffic, Car *car, double seconds) {
  double desired = desired_speed(traffic, car), ratio = lesser(car->speed / desired, 1);
  Choice choice = {car, seconds, 1 - ratio * ratio * ratio * ratio};
  choice.speed = car->speed > desired ? greater(desired, car->speed - LIMIT_BRAKING * seconds)
                                      : lesser(desired, car->speed + seconds * car->driver.acceleration * choice.free);
  choice.speed = lesser(choice.speed, speed_to_stop(&choice, car->hold_at - front_of(car)));
  for (uint32_t number = 0; number < car->visit_count; number++) {
    Visit *visit = visit_of(traffic, car, number);
    follow_queue(traffic, visit, &choice);
    if (visit->grant && !visit->is_unhindered) wait_for_earlier(traffic, visit, &choice);
  }
  if (car->change.length > 0) follow_queue(traffic, visit_of(traffic, car, MAX_VISITS), &choice);
  if (car->yield_at < INFINITY)
    choice.speed = lesser(choice.speed, speed_behind(&choice, car->yield_at - front_of(car), 0));
  if (traffic->blocks.count) brake_for_outsiders(traffic, &choice);
  car->next_speed = greater(choice.speed, 0);
}
