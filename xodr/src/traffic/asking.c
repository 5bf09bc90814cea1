#include "traffic/asking.h"

#include "traffic/gaps.h"
#include "traffic/lights.h"
#include "traffic/visits.h"

// A car asks this many seconds and metres before it would have to brake for the zone.
#define ASK_SECONDS 1.2
#define ASK_METRES 8.0
#define STOP_SECONDS 1.0 // It stands this long at a stop sign,
#define STOP_REACH 1.0 // within this many metres of where it should.
// After giving way for this many seconds, a driver is let in. At a light, only the seconds of green count.
#define PATIENCE 45.0
#define PATIENCE_AT_GREEN 12.0
#define DETOUR_SECONDS 8.0 // A driver who has found no room for this long takes another way, if one has room.
#define CLAIM_SECONDS 15.0 // After this long, nobody who came later gets the room first,
#define RED_CLAIM_SECONDS 90.0 // and after this long, that holds even while the driver has red.

static void stop_at_sign(Traffic *traffic, Car *car) {
  if (car->speed > 0.05 || car->sign_at - STOP_MARGIN - front_of(car) > STOP_REACH) {
    car->stopped_since = traffic->clock.time;
  } else if (traffic->clock.time - car->stopped_since >= STOP_SECONDS) {
    car->stopped_for = car->sign_at + SAME_STOP;
    update_outlook(traffic, car);
  }
}

static bool is_claim_alive(const Traffic *traffic, const Queue *queue) {
  return traffic->clock.time - queue->claim_renewed < 3 * CHOICE_SECONDS;
}

// Without claims, cars would take each bit of room as it came free, and a bus could wait for ever.
static void claim_room(Traffic *traffic, const Car *car, const Visit *visit, Queue *queue) {
  uint32_t index = car_index(traffic, car);
  if (is_claim_alive(traffic, queue) && queue->claimant != index && queue->claim_since <= visit->asking_since) return;
  queue->claimant = index;
  queue->claimed_room = (float)room_needed(car);
  queue->claim_since = visit->asking_since;
  queue->claim_renewed = traffic->clock.time;
}

static bool has_room(const Traffic *traffic, const Car *car, const Visit *visit, const Queue *queue) {
  bool is_claimed = is_claim_alive(traffic, queue) && queue->claimant != car_index(traffic, car) &&
                    queue->claim_since < visit->asking_since;
  return queue->room >= room_needed(car) + (is_claimed ? queue->claimed_room : 0);
}

static Refusal find_refusal(Traffic *traffic, const Car *car, const Visit *visit) {
  const Path *path = &traffic->network.paths.items[visit->path];
  Queue *beyond = path->to == NONE ? NULL : &traffic->queues[path->to];
  double waited = traffic->clock.time - visit->asking_since;
  if (car->sign_at <= path_zero(traffic, visit)) return HELD_BY_SIGN;
  bool is_green = has_green(traffic, path, car->driver.kind);
  if (beyond && waited > (is_green ? CLAIM_SECONDS : RED_CLAIM_SECONDS) && visit->refusal != HELD_BY_OUTSIDER &&
      !traffic->clock.held_count)
    claim_room(traffic, car, visit, beyond);
  if (!is_green) return HELD_BY_LIGHT;
  if (beyond && !has_room(traffic, car, visit, beyond)) return HELD_BY_ROOM;
  if (traffic->blocks.count && must_wait_for_outsider(traffic, car, visit)) return HELD_BY_OUTSIDER;
  double patience = first_light_on(&traffic->network, path, car->driver.kind) ? PATIENCE_AT_GREEN : PATIENCE;
  return visit->yielded < patience && must_give_way(traffic, car, visit) ? HELD_BY_RIGHT_OF_WAY : NOT_REFUSED;
}

static void consider_detour(Traffic *traffic, Car *car, Visit *visit) {
  if (car->speed >= STANDING_SPEED || traffic->clock.time - visit->asking_since < DETOUR_SECONDS) return;
  uint32_t other = choose_path(traffic, car, visit->link, true);
  if (other == NONE) return;
  visit->path = other;
  update_outlook(traffic, car);
}

// Returns whether the car has got a grant.
static bool ask(Traffic *traffic, Car *car) {
  Visit *visit = last_visit(traffic, car);
  double reach = car->speed * (car->speed / (2 * STOPPING) + ASK_SECONDS) + ASK_METRES;
  if (path_zero(traffic, visit) - front_of(car) > reach || visit->path == NONE || visit->grant ||
      car->visit_count == MAX_VISITS || car->change.length > 0 ||
      (visit->ahead != NONE && !traffic->visits[visit->ahead].grant))
    return false;
  if (isnan(visit->asking_since)) visit->asking_since = traffic->clock.time;
  visit->refusal = find_refusal(traffic, car, visit);
  if (visit->refusal == HELD_BY_RIGHT_OF_WAY && car->speed < STANDING_SPEED) visit->yielded += (float)CHOICE_SECONDS;
  if (visit->refusal == HELD_BY_ROOM || visit->refusal == HELD_BY_OUTSIDER) consider_detour(traffic, car, visit);
  if (visit->refusal != NOT_REFUSED) return false;
  give_grant(traffic, car);
  if (visit->phase != NONE) extend_green(traffic, visit->phase);
  return true;
}

// Returns whether this car could still stop before the zone, and so could all whose grants depend on its own.
static bool can_all_stop(const Traffic *traffic, uint32_t index) {
  const Visit *visit = &traffic->visits[index];
  const Car *car = car_of(traffic, index);
  if (!visit->grant) return true;
  double metres = path_zero(traffic, visit) - front_of(car);
  if (metres <= 0 || car->speed * car->speed > 2 * FIRM_STOPPING * greater(metres - STOP_MARGIN, 0.01)) return false;
  uint32_t next = index - index % VISIT_PLACES + (index + 1) % VISIT_PLACES;
  return (visit->behind == NONE || can_all_stop(traffic, visit->behind)) &&
         (visit == last_visit(traffic, car) || can_all_stop(traffic, next));
}

static void review_grants(Traffic *traffic, Car *car) {
  for (uint32_t number = 0; number < car->visit_count; number++) {
    uint32_t index = visit_index(traffic, car, number);
    const Visit *visit = &traffic->visits[index];
    if (!visit->grant || (visit->phase == NONE && !traffic->blocks.count) || front_of(car) >= path_zero(traffic, visit))
      continue;
    bool must_stop = !has_green(traffic, &traffic->network.paths.items[visit->path], car->driver.kind) ||
                     (traffic->blocks.count && must_wait_for_outsider(traffic, car, visit));
    if (must_stop && can_all_stop(traffic, index)) revoke_grant(traffic, index);
  }
}

void tend_grants(Traffic *traffic, Car *car) {
  if (car->sign_at < INFINITY) stop_at_sign(traffic, car);
  review_grants(traffic, car);
  while (ask(traffic, car)) continue;
}
