#include "traffic/crossing.h"

#include "traffic/cars.h"

#define EASY_BRAKING 2.0 // Nobody steps out where a car would have to brake by more m/s² than this.
#define REACTION_SECONDS 0.5
#define MIN_SIGHT 12.0 // A driver watches at least this many metres ahead.
#define MAX_CROSSING 50.0 // No way across the road is longer than this many metres.
// A crossing belongs to a light if it lies between these metres before and after the light's stop line.
#define LIGHT_BEHIND 6.0
#define LIGHT_AHEAD 14.0
#define ACROSS_COSINE 0.8 // A way whose angle to a lane has a smaller cosine than this goes across the lane.
#define STANDING_SPEED 0.5 // Below this many m/s a vehicle counts as standing.
#define DRIVERS_PATIENCE 10.0 // A car that has stood this many seconds for pedestrians has the next turn.
#define TURN_METRES 9.0 // Its turn lasts for this distance.
#define EGO_TURN_SECONDS 4.0 // The ego's turn lasts for this time.

static double stopping_distance(double speed) { return speed * (speed / (2 * EASY_BRAKING) + REACTION_SECONDS); }

// The whole metres that a car can go before it touches the box, or infinity if that is more than `sight`.
static double free_way(const Traffic *traffic, uint32_t car, const Footprint *box, double sight) {
  Sweep sweep = sweep_start(traffic, car);
  Footprint ahead;
  while (sweep.ahead < sight && sweep_next(&sweep, &ahead)) {
    ahead.half_length = traffic->cars[car].length / 2;
    if (footprints_overlap(&ahead, box)) return sweep.ahead;
  }
  return INFINITY;
}

// A pedestrian has red while any light that lets cars over their way does not show red.
static bool has_red(const Traffic *traffic, const Footprint *way) {
  const Network *network = &traffic->network;
  FOR_RANGE(i, SINCE(network->light_stops, 0)) {
    const Track *track = &network->tracks.items[network->light_stops.items[i].track];
    const Sample *start = &network->samples.items[track->samples.first];
    Footprint reach = {
        moved(track->origin, (Vec3){start->along_x, start->along_y, 0}, (LIGHT_AHEAD - LIGHT_BEHIND) / 2),
        {start->along_x, start->along_y},
        (LIGHT_AHEAD + LIGHT_BEHIND) / 2,
        0};
    bool is_across = fabs(xodr_vec2_dot(reach.direction, way->direction)) < ACROSS_COSINE;
    if (shown_state(&network->phases.items[track->phase]) != XODR_LIGHT_RED && is_across &&
        footprints_overlap(&reach, way))
      return true;
  }
  return false;
}

// What the ego covers if it goes straight on for these metres.
static Footprint ego_way(const Traffic *traffic, double metres) {
  Footprint way = *traffic->ego;
  way.centre = moved(way.centre, (Vec3){way.direction.x, way.direction.y, 0}, metres / 2);
  way.half_length += fabs(metres) / 2;
  return way;
}

// The ego gets its turn too, but only for a while, since it may be parked.
static void watch_ego(Traffic *traffic) {
  Footprint way = ego_way(traffic, TURN_METRES);
  bool is_held = false;
  for (uint32_t i = 0; i < traffic->walkers->count && fabs(traffic->ego_speed) < STANDING_SPEED; i++) {
    Footprint claim = walker_claim(&traffic->walkers->items[i]);
    is_held |= traffic->walkers->items[i].state == XODR_PEDESTRIAN_CROSSING && footprints_overlap(&way, &claim);
  }
  if (!is_held) traffic->ego_held_since = traffic->time;
  if (traffic->time - traffic->ego_held_since > DRIVERS_PATIENCE)
    traffic->ego_turn_until = traffic->time + EGO_TURN_SECONDS;
}

static bool may_cross(const Traffic *traffic, const Walker *walker) {
  Footprint way = walker_way_across(walker);
  if (has_red(traffic, &way)) return false;
  if (traffic->ego) {
    double speed = traffic->ego_speed, needed = copysign(stopping_distance(fabs(speed)), speed);
    Footprint soon = ego_way(traffic, traffic->time < traffic->ego_turn_until ? greater(needed, TURN_METRES) : needed);
    if (footprints_overlap(&soon, &way)) return false;
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    const Car *car = &traffic->cars[i];
    if (!car->id) continue;
    double needed = car->odometer < car->turn_until ? TURN_METRES : stopping_distance(car->speed);
    const Footprint *own = &traffic->footprints[i];
    if (plan_distance(own->centre, way.centre) > needed + way.half_length + MAX_CAR_LENGTH) continue;
    if (footprints_overlap(own, &way) || free_way(traffic, i, &way, needed) < INFINITY) return false;
  }
  return true;
}

static void watch_walkers(Traffic *traffic, uint32_t index) {
  const Walkers *walkers = traffic->walkers;
  Car *car = &traffic->cars[index];
  const Footprint *own = &traffic->footprints[index];
  double sight = MIN_SIGHT + 1.5 * stopping_distance(car->speed), nearest = INFINITY;
  for (uint32_t i = 0; i < walkers->count; i++) {
    const Walker *walker = &walkers->items[i];
    if (plan_distance(own->centre, walker->position) >
        sight + (walker->state == XODR_PEDESTRIAN_CROSSING ? MAX_CROSSING : MAX_CAR_LENGTH))
      continue;
    Footprint claim = walker_claim(walker);
    if (plan_distance(own->centre, claim.centre) > sight + claim.half_length + MAX_CAR_LENGTH) continue;
    // A car that is on the crossing already drives on, unless someone is in front of it.
    if (walker->state == XODR_PEDESTRIAN_CROSSING && footprints_overlap(own, &claim)) claim = walker_body(walker);
    Vec3 away = subtract(claim.centre, own->centre);
    if (away.x * own->direction.x + away.y * own->direction.y > -footprint_reach(&claim, own->direction))
      nearest = lesser(nearest, free_way(traffic, index, &claim, lesser(sight, nearest)));
  }
  car->is_yielding = nearest < INFINITY;
  car->yield_at = car->odometer + nearest - 1;
  if (!car->is_yielding || car->speed > STANDING_SPEED || nearest > 2 * STANDING_GAP + 1)
    car->yielding_since = traffic->time;
  if (traffic->time - car->yielding_since > DRIVERS_PATIENCE) car->turn_until = car->odometer + TURN_METRES;
}

void walkers_meet_traffic(Walkers *walkers, Traffic *traffic) {
  if (!traffic->footprints) traffic->footprints = calloc(traffic->car_count + 1, sizeof *traffic->footprints);
  if (!traffic->footprints) {
    fail_out_of_memory(traffic->network.error);
    return;
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) traffic->footprints[i] = car_footprint(traffic, &traffic->cars[i]);
  }
  if (traffic->ego) watch_ego(traffic);
  for (uint32_t i = 0; i < walkers->count; i++) {
    Walker *walker = &walkers->items[i];
    if (walker->state == XODR_PEDESTRIAN_WAITING && may_cross(traffic, walker))
      walker->state = XODR_PEDESTRIAN_CROSSING;
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) watch_walkers(traffic, i);
  }
}
