#include "traffic/gaps.h"

#include "traffic/lights.h"
#include "traffic/outsiders.h"

#define BRISKNESS 0.8 // A car reckons with this share of its acceleration.
#define CRAWL 2.0 // It reckons that a car with a grant goes at least this many m/s.
#define LONGEST_DELAY 3.0 // This is in seconds.
#define STANDOFF_SECONDS 4.0 // Of cars that stand and wait for each other, the first to have come goes after this long.
#define SLOW_OUTSIDER 3.0 // No car enters a zone behind an outsider that is slower than this many m/s.
// An ego that stands before a zone is let in for the first and last of these seconds of each period. The first count
// only where it need not give way.
#define EGO_PERIOD 40.0
#define EGO_TURN 8.0
#define EGO_REACH 8.0 // It must stand within this many metres of the zone.
enum { CARS_IN_SIGHT = 4 }; // A driver looks at this many cars of each queue.

// Returns the seconds in which a vehicle covers some metres, if it speeds up to `top`.
static double seconds_to_cover(double metres, double speed, double acceleration, double top) {
  if (metres <= 0) return 0;
  if (speed >= top) return 2 * metres / (speed + top);
  double run_up = (top * top - speed * speed) / (2 * acceleration);
  if (metres > run_up) return (top - speed) / acceleration + (metres - run_up) / top;
  return (sqrt(speed * speed + 2 * acceleration * metres) - speed) / acceleration;
}

// A car's way through a zone, as it reckons with it.
typedef struct {
  const Traffic *traffic;
  const Car *car;
  const Visit *visit;
  const Path *path;
  double distance; // Its front is this far before the zone.
  double acceleration, top;
  double delay; // It will lose this many seconds to the cars that have their grants already.
} Plan;

static double seconds_to(const Plan *plan, double at) {
  return seconds_to_cover(plan->distance + at, plan->car->speed, plan->acceleration, plan->top);
}

static Plan plan_of(const Traffic *traffic, const Car *car, const Visit *visit) {
  const Path *path = &traffic->network.paths.items[visit->path];
  Plan plan = {traffic,
               car,
               visit,
               path,
               path_zero(traffic, visit) - front_of(car),
               BRISKNESS * car->driver.acceleration,
               lesser(path->slowest[car->driver.size] * car->driver.eagerness, car->driver.top_speed)};
  FOR_RANGE(i, path->conflicts) {
    const Conflict *conflict = &traffic->network.conflicts.items[i];
    uint32_t latest = traffic->last_grants[conflict->other];
    if (latest == NONE || car_of(traffic, latest) == car) continue;
    const Car *other = car_of(traffic, latest);
    const Overlap *overlap = overlap_for(conflict, car, other);
    double rear = rear_of(other) - path_zero(traffic, &traffic->visits[latest]);
    if (rear >= overlap->other_leave) continue;
    double in_the_way = lesser(overlap->other_leave, overlap->enter + overlap->lead + STANDING_GAP) - rear;
    plan.delay = greater(plan.delay, in_the_way / greater(other->speed, CRAWL) - seconds_to(&plan, overlap->enter));
  }
  return plan;
}

// Returns how many seconds away from the conflict someone on the other path must be, who comes at this speed.
static double gap_needed(const Plan *plan, const Conflict *conflict, const Overlap *overlap, double speed) {
  const Driver *driver = &plan->car->driver;
  double length = 2 * driver->half_length;
  // Once this car's rear is past here, the other can come up to the conflict and follow it.
  double out_of_the_way = overlap->other_enter + overlap->other_lead + STANDING_GAP;
  bool is_merge = plan->path->to != NONE && plan->traffic->network.paths.items[conflict->other].to == plan->path->to;
  if (!is_merge && out_of_the_way + SMALL_LENGTH >= overlap->leave)
    return plan->delay + seconds_to(plan, overlap->leave + length) + driver->caution;
  // The other then closes in while this car gathers speed.
  double seconds = seconds_to(plan, lesser(out_of_the_way, overlap->leave) + length);
  double own_speed = lesser((plan->delay > 1 ? 0 : plan->car->speed) + plan->acceleration * seconds, plan->top);
  double lag = greater(speed - own_speed, 0);
  return plan->delay + seconds + driver->caution + (lag > 0 ? lag * lag / (2 * plan->acceleration * speed) : 0);
}

// ---- Traffic

// Returns whether the first car of a queue without a grant will go nowhere before this one has.
static bool stays_put(const Plan *plan, uint32_t index) {
  const Traffic *traffic = plan->traffic;
  const Visit *head = &traffic->visits[index];
  const Car *other = car_of(traffic, index);
  if (head->path != NONE && !has_green(traffic, &traffic->network.paths.items[head->path], other->driver.kind))
    return true;
  if (head->refusal == HELD_BY_ROOM || head->refusal == HELD_BY_OUTSIDER) return true;
  if (head->refusal != HELD_BY_RIGHT_OF_WAY || other->speed >= STANDING_SPEED || plan->car->speed >= STANDING_SPEED)
    return false;
  return plan->visit->yielded >= STANDOFF_SECONDS && plan->visit->yielded >= head->yielded;
}

static bool is_someone_coming(const Plan *plan, const Conflict *conflict) {
  const Traffic *traffic = plan->traffic;
  const Path *path = &traffic->network.paths.items[conflict->other];
  uint32_t index = traffic->queues[path->from].front;
  while (index != NONE && traffic->visits[index].grant) index = traffic->visits[index].behind;
  if (index == NONE || stays_put(plan, index)) return false;
  for (int seen = 0; seen < CARS_IN_SIGHT && index != NONE; seen++, index = traffic->visits[index].behind) {
    const Visit *visit = &traffic->visits[index];
    const Car *other = car_of(traffic, index);
    const Overlap *overlap = overlap_for(conflict, plan->car, other);
    if (visit->path != conflict->other || other == plan->car || isinf(overlap->enter)) continue;
    double top = lesser(path->slowest[other->driver.size], other->driver.top_speed);
    double metres = path_zero(traffic, visit) + overlap->other_enter - front_of(other);
    return seconds_to_cover(metres, other->speed, other->driver.acceleration, top) <
           gap_needed(plan, conflict, overlap, top);
  }
  return false;
}

// A car does not take a grant that it could not use for a while, since all who come later would wait for it in turn.
bool must_give_way(const Traffic *traffic, const Car *car, const Visit *visit) {
  Plan plan = plan_of(traffic, car, visit);
  if (plan.delay > LONGEST_DELAY) return true;
  FOR_RANGE(i, plan.path->conflicts) {
    const Conflict *conflict = &traffic->network.conflicts.items[i];
    if (conflict->right == GIVES_WAY && is_someone_coming(&plan, conflict)) return true;
  }
  return false;
}

// ---- Outsiders

static bool is_egos_turn(const Traffic *traffic, const Conflict *conflict, const Block *block) {
  double waited = fmod(traffic->clock.time - traffic->clock.ego_waiting_since, EGO_PERIOD);
  return block->is_ego && block->to > -EGO_REACH &&
         (waited >= EGO_PERIOD - EGO_TURN || (waited < EGO_TURN && conflict->right != GOES_FIRST));
}

static bool comes_first(const Plan *plan, const Conflict *conflict, const Block *block) {
  const Traffic *traffic = plan->traffic;
  const Overlap *overlap = &conflict->overlaps[plan->car->driver.size];
  if (!block->drives_along || isinf(overlap->enter) || block->from >= overlap->other_leave) return false;
  // It is in the zone, or can no longer stop before it.
  bool is_committed = block->to + block->speed * block->speed / (2 * FIRM_STOPPING) > SAME_STOP;
  if (!is_committed && !has_green(traffic, &traffic->network.paths.items[conflict->other], XODR_ACTOR_CAR))
    return false;
  if (block->speed < STANDING_SPEED) return is_egos_turn(traffic, conflict, block);
  if (conflict->right == GOES_FIRST || (conflict->right == TAKES_TURNS && !is_committed && block->to < 0)) return false;
  double top = greater(traffic->network.paths.items[conflict->other].slowest[SMALL], block->speed);
  return seconds_to_cover(overlap->other_enter - block->to, block->speed, block->is_ego ? IDM_ACCELERATION : 1e-3,
                          top) < gap_needed(plan, conflict, overlap, top);
}

static bool is_slow_ahead(const Traffic *traffic, const Car *car, uint32_t line, double at) {
  const Block *block = block_ahead(traffic, car, line, at);
  return block && block->speed < SLOW_OUTSIDER;
}

// An outsider that stands on a link leaves only the room behind it.
static bool blocks_exit(const Traffic *traffic, const Car *car, uint32_t link) {
  const Block *block = link == NONE ? NULL : block_ahead(traffic, car, link, -INFINITY);
  if (!block || block->speed >= STANDING_SPEED) return false;
  double room = block->from - room_needed(car);
  for (uint32_t index = traffic->queues[link].rear; index != NONE && place_in_queue(traffic, index) < block->from;
       index = traffic->visits[index].ahead) {
    if (car_of(traffic, index) != car) room -= room_needed(car_of(traffic, index));
  }
  return room < 0;
}

bool must_wait_for_outsider(const Traffic *traffic, const Car *car, const Visit *visit) {
  const Network *network = &traffic->network;
  const Path *path = &network->paths.items[visit->path];
  if (is_slow_ahead(traffic, car, visit->link, car->odometer - visit->zero) ||
      is_slow_ahead(traffic, car, line_of_path(network, visit->path), car->odometer - path_zero(traffic, visit)) ||
      blocks_exit(traffic, car, path->to))
    return true;
  Plan plan = {0};
  FOR_RANGE(i, path->conflicts) {
    const Conflict *conflict = &network->conflicts.items[i];
    if (network->paths.items[conflict->other].from == visit->link) continue;
    FOR_BLOCKS(block, traffic, line_of_path(network, conflict->other)) {
      if (!plan.car) plan = plan_of(traffic, car, visit);
      if (comes_first(&plan, conflict, block)) return true;
    }
  }
  return false;
}
