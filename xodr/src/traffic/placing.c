#include "traffic/placing.h"

#include "traffic/changing.h"
#include "traffic/drivers.h"
#include "traffic/visits.h"

#define BERTH_LENGTH 9.0 // Cars start this many metres apart, centre to centre. A large vehicle takes two berths.
#define OUTSIDER_ROOM 12.0 // None appears within this many metres of an outsider, or of where that could stop.
#define OUT_OF_SIGHT 100.0 // Within the map, none appears this near to the ego while there is another place.
#define ENTRY_BRAKING 0.7 // A car that appears makes nobody brake by more m/s² than this, itself included.
#define ENTRY_PATIENCE 3.0 // After this many seconds without a free entrance, it appears within the map.
#define MOST_ABSENT 0.1 // It does so at once while more than this share of the cars is off the map.
#define JAMMED 0.4 // An entrance is not free while cars take more than this share of its link.
enum { ENTRANCE_TRIES = 16, BERTH_TRIES = 12 };

static void put_car(Traffic *traffic, Car *car, uint32_t link, double at, uint32_t ahead) {
  Clock *clock = &traffic->clock;
  *car = (Car){.id = ++clock->last_id,
               .visit_count = 1,
               .speed = car->speed,
               .next_speed = car->speed,
               .driver = car->driver,
               .stopped_for = -INFINITY,
               .flowed_at = clock->time,
               .yield_at = INFINITY};
  car->change_at = clock->time + random_share(&clock->random);
  begin_visit(traffic, car, 0, link, -at, ahead);
  update_outlook(traffic, car);
}

// `from_ego` is the least distance from the ego.
static bool is_clear_of_company(const Traffic *traffic, Vec3 point, double half_length, double from_ego) {
  const Outsiders *outsiders = traffic->company.outsiders;
  const Walkers *walkers = traffic->company.walkers;
  FOR_RANGE(i, SINCE(*outsiders, 0)) {
    const Outsider *it = &outsiders->items[i];
    Footprint way = it->box;
    double onward = it->speed * (fabs(it->speed) / (2 * STOPPING) + IDM_HEADWAY);
    way.centre = moved(way.centre, (Vec3){way.direction.x, way.direction.y, 0}, onward / 2);
    way.half_length += fabs(onward) / 2;
    double reach = half_length + (it->is_ego ? OUTSIDER_ROOM : STANDING_GAP);
    if (footprints_overlap(&way, &(Footprint){point, way.direction, reach, reach}) ||
        (it->is_ego && plan_distance(point, it->box.centre) < from_ego))
      return false;
  }
  FOR_RANGE(i, SINCE(*walkers, 0)) {
    Footprint claim = walker_claim(&walkers->items[i]);
    double reach = half_length + (walkers->items[i].state == XODR_PEDESTRIAN_CROSSING ? OUTSIDER_ROOM : 0);
    if (footprints_overlap(&claim, &(Footprint){point, {1, 0}, reach, reach})) return false;
  }
  return true;
}

// ---- Later

static bool try_place(Traffic *traffic, Car *car, uint32_t link, double at, double from_ego) {
  const Network *network = &traffic->network;
  const Line *line = &network->lines.items[link];
  double half = car->driver.half_length, ahead = line->length - at - half - STOP_MARGIN;
  if (!admits(line->kinds, car->driver.kind) || at < half || ahead < 0 || traffic->queues[link].room < room_needed(car))
    return false;
  Surroundings around = surroundings_at(traffic, car, link, at);
  if (lesser(around.ahead.gap, around.behind.gap) < 2 * STANDING_GAP ||
      (around.visit_behind != NONE && traffic->visits[around.visit_behind].grant) ||
      !is_clear_of_company(traffic, line_pose(network, line, at).position, half, from_ego))
    return false;
  double speed = lesser(line_speed(network, line, at, car->driver.size) * car->driver.eagerness, car->driver.top_speed);
  if (network->links.items[link].paths.count) speed = lesser(speed, sqrt(GENTLE_BRAKING * ahead));
  if (traffic->company.walkers->count) speed = lesser(speed, sqrt(2 * STOPPING * OUTSIDER_ROOM));
  car->speed = speed;
  while (car->speed > STANDING_SPEED &&
         braking_of(&(Neighbour){around.ahead.gap, car->speed, car}, around.ahead.speed) > ENTRY_BRAKING)
    car->speed *= 0.8;
  if (braking_of(&around.behind, car->speed) > ENTRY_BRAKING) return false;
  put_car(traffic, car, link, at, around.visit_ahead);
  traffic->clock.absent--;
  return true;
}

void replace_car(Traffic *traffic, Car *car) {
  const Network *network = &traffic->network;
  Clock *clock = &traffic->clock;
  car->driver = draw_driver(&clock->random, car->driver.kind);
  uint32_t count = traffic->entrances.count, first = random_below(&clock->random, count);
  double half = car->driver.half_length;
  for (uint32_t i = 0; i < ENTRANCE_TRIES && i < count; i++) {
    uint32_t link = traffic->entrances.items[(first + i) % count];
    double length = network->lines.items[link].length;
    bool is_jammed = traffic->queues[link].room < length * (1 - JAMMED);
    if (!is_jammed && try_place(traffic, car, link, half, 0)) return;
  }
  bool is_short = clock->absent > MOST_ABSENT * traffic->car_count;
  if (count && !is_short && clock->time - car->left_at < ENTRY_PATIENCE) return;
  for (int i = 0; i < BERTH_TRIES; i++) {
    uint32_t link = random_below(&clock->random, network->links.count);
    double at = mix(half, network->lines.items[link].length - half - STOP_MARGIN, random_share(&clock->random));
    if (try_place(traffic, car, link, at, OUT_OF_SIGHT * (BERTH_TRIES - 1 - i) / (BERTH_TRIES - 1))) return;
  }
}

// ---- At the start

enum { FREE = KIND_COUNT, TAKEN };

// A link's berths stand together, from its end backwards.
typedef struct {
  uint32_t link;
  float at;
  uint8_t use; // This is the kind of the car that starts here, FREE or TAKEN.
} Berth;

typedef ARRAY(Berth) Berths;

static void list_berths(const Traffic *traffic, Berths *berths) {
  const Network *network = &traffic->network;
  FOR_RANGE(link, SINCE(network->links, 0)) {
    const Line *line = &network->lines.items[link];
    double spare = line->length - SMALL_LENGTH - 2 * STOP_MARGIN;
    for (uint32_t i = 0; line->kinds && i * BERTH_LENGTH <= spare; i++) {
      double at = spare + SMALL_LENGTH / 2 - i * BERTH_LENGTH;
      if (is_clear_of_company(traffic, line_pose(network, line, at).position, LARGE_LENGTH / 2, 0))
        PUSH(network->error, *berths, (Berth){link, (float)at, FREE});
    }
  }
}

// Gives up to `wanted` berths to a kind, in the shuffled order, and returns how many.
static uint32_t take_berths(const Network *network, Berths *berths, const uint32_t *order, xodr_actor_kind kind,
                            uint32_t wanted) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < berths->count && count < wanted; i++) {
    Berth *berth = &berths->items[order[i]];
    if (berth->use != FREE || !admits(network->lines.items[berth->link].kinds, kind)) continue;
    if (size_of_kind(kind) == LARGE) {
      if (order[i] + 1 == berths->count || berth[1].link != berth->link || berth[1].use != FREE ||
          berth->at - berth[1].at > 1.5 * BERTH_LENGTH)
        continue;
      berth[1].use = TAKEN;
      berth->at -= (float)BERTH_LENGTH / 2;
    }
    berth->use = (uint8_t)kind;
    count++;
  }
  return count;
}

// Large vehicles come only as far as there are berths to spare, so that the mix does not change how many cars fit.
static uint32_t share_out_berths(Traffic *traffic, const xodr_sim_options *options, Berths *berths, uint32_t *order) {
  const double shares[KIND_COUNT] = {[XODR_ACTOR_TRUCK] = options->mix.trucks,
                                     [XODR_ACTOR_BUS] = options->mix.buses,
                                     [XODR_ACTOR_CYCLIST] = options->mix.cyclists};
  Random *random = &traffic->clock.random;
  FOR_RANGE(i, SINCE(*berths, 0)) {
    uint32_t other = random_below(random, i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  uint32_t wanted = options->vehicles < berths->count ? options->vehicles : berths->count;
  uint32_t count = 0, spare = berths->count - wanted;
  for (xodr_actor_kind kind = XODR_ACTOR_TRUCK; (int)kind < KIND_COUNT; kind++) {
    bool is_large = size_of_kind(kind) == LARGE;
    double quota = lesser(floor(wanted * shares[kind] + random_share(random)), wanted - count);
    uint32_t taken =
        take_berths(&traffic->network, berths, order, kind, (uint32_t)(is_large ? lesser(quota, spare) : quota));
    count += taken;
    if (is_large) spare -= taken;
  }
  return count + take_berths(&traffic->network, berths, order, XODR_ACTOR_CAR, wanted - count);
}

void place_cars(Traffic *traffic, const xodr_sim_options *options) {
  const Network *network = &traffic->network;
  Berths berths = {0};
  FOR_RANGE(i, SINCE(network->links, 0)) {
    if (network->links.items[i].is_entrance && network->lines.items[i].kinds)
      PUSH(network->error, traffic->entrances, i);
  }
  if (options->vehicles) list_berths(traffic, &berths);
  uint32_t *order = allocate_zeroed(network->error, berths.count, sizeof *order);
  uint32_t count = order && !failed(network->error) ? share_out_berths(traffic, options, &berths, order) : 0;
  traffic->cars = allocate_zeroed(network->error, count, sizeof *traffic->cars);
  traffic->visits = allocate_zeroed(network->error, count, VISIT_PLACES * sizeof *traffic->visits);
  for (uint32_t i = 0; i < berths.count && traffic->cars && traffic->visits && traffic->car_count < count; i++) {
    const Berth *berth = &berths.items[i];
    if (berth->use >= FREE) continue;
    Car *car = &traffic->cars[traffic->car_count++];
    car->driver = draw_driver(&traffic->clock.random, berth->use);
    put_car(traffic, car, berth->link, berth->at, traffic->queues[berth->link].rear);
  }
  free(order);
  free(berths.items);
}
