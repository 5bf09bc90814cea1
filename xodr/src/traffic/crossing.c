// Lets pedestrians cross when that is safe, and makes cars stop for those who do.
#include "model/placement.h"
#include "traffic/lights.h"
#include "traffic/poses.h"

#define EASY_BRAKING 2.0 // Nobody steps out where a car would have to brake by more m/s² than this.
#define REACTION_SECONDS 0.5
#define MIN_SIGHT 12.0 // A driver watches at least this many metres ahead.
#define MAX_CROSSING 50.0 // No way across the road is longer than this many metres.
// A crossing belongs to a light if it lies between these metres before and after the light's stop line.
#define LIGHT_BEHIND 6.0
#define LIGHT_AHEAD 14.0
#define ACROSS_COSINE 0.8 // A way whose angle to a lane has a smaller cosine than this goes across the lane.
#define DRIVERS_PATIENCE 10.0 // A car that has stood this many seconds for pedestrians has the next turn.
#define TURN_METRES 9.0 // Its turn lasts for this distance.
#define KERB_REACH 5.0 // A pedestrian light that is held counts within this many metres of a way across.
#define EGO_TURN_SECONDS 4.0 // The ego's turn lasts for this time.

static double stopping_distance(double speed) { return speed * (speed / (2 * EASY_BRAKING) + REACTION_SECONDS); }

// Returns the whole metres that a car can go before it touches the box, or infinity if that is more than `sight`.
static double free_way(const Traffic *traffic, const Car *car, const Footprint *box, double sight) {
  double end = lesser(sight, planned_end(traffic, car) - car->odometer);
  double reach = car->driver.half_length + car->driver.half_width + box->half_length + box->half_width;
  for (uint32_t metres = 1; metres <= end; metres++) {
    Footprint ahead = car_footprint(car, pose_ahead(traffic, car, car->odometer + metres));
    if (footprints_overlap(&ahead, box)) return metres;
    metres += (uint32_t)clamp(plan_distance(ahead.centre, box->centre) - reach - 1, 0, end);
  }
  return INFINITY;
}

static bool is_held_red_for_walkers(const Traffic *traffic, const Footprint *way) {
  const Map *map = traffic->network.map;
  for (uint32_t i = 0; i < map->signals.count && traffic->clock.held_count; i++) {
    const Signal *signal = &map->signals.items[i];
    if (traffic->held[i] != XODR_LIGHT_RED || signal->kind != XODR_SIGNAL_PEDESTRIAN_LIGHT || is_cycle_light(signal))
      continue;
    Vec3 place = signal_placement(map, signal).origin;
    if (footprints_overlap(way,
                           &(Footprint){{place.x, place.y, way->centre.z}, way->direction, KERB_REACH, KERB_REACH}))
      return true;
  }
  return false;
}

// A pedestrian has red unless every light that lets cars over their way stops them.
static bool has_red(const Traffic *traffic, const Footprint *way) {
  const StopLines *lines = &traffic->network.stop_lines;
  RTreeSearch search;
  rtree_search(&search, &lines->tree, (Vec2){way->centre.x, way->centre.y}, way->half_length + LIGHT_AHEAD);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &lines->lines.items[i];
    Vec3 middle =
        moved(line->position, (Vec3){line->direction.x, line->direction.y, 0}, (LIGHT_AHEAD - LIGHT_BEHIND) / 2);
    Footprint reach = {middle, line->direction, (LIGHT_AHEAD + LIGHT_BEHIND) / 2, 0};
    if (line->kind == XODR_SIGNAL_TRAFFIC_LIGHT &&
        fabs(xodr_vec2_dot(line->direction, way->direction)) < ACROSS_COSINE && footprints_overlap(&reach, way) &&
        !stops_vehicles(traffic, line->signal))
      return true;
  }
  return is_held_red_for_walkers(traffic, way);
}

// Returns what an outsider covers if it goes straight on for these metres.
static Footprint straight_way(const Outsider *outsider, double metres) {
  Footprint way = outsider->box;
  way.centre = moved(way.centre, (Vec3){way.direction.x, way.direction.y, 0}, metres / 2);
  way.half_length += fabs(metres) / 2;
  return way;
}

// The ego gets its turn too, but only for a while, since it may be parked.
static void watch_ego(Traffic *traffic, const Outsider *ego, const Walkers *walkers) {
  Clock *clock = &traffic->clock;
  Footprint way = straight_way(ego, TURN_METRES);
  bool is_held = false;
  for (uint32_t i = 0; i < walkers->count && fabs(ego->speed) < STANDING_SPEED; i++) {
    Footprint claim = walker_claim(&walkers->items[i]);
    is_held |= walkers->items[i].state == XODR_PEDESTRIAN_CROSSING && footprints_overlap(&way, &claim);
  }
  if (!is_held) clock->ego_held_since = clock->time;
  if (clock->time - clock->ego_held_since > DRIVERS_PATIENCE) clock->ego_turn_until = clock->time + EGO_TURN_SECONDS;
}

static bool may_cross(const Traffic *traffic, const Walker *walker) {
  Footprint way = walker_way_across(walker);
  if (has_red(traffic, &way)) return false;
  FOR_RANGE(i, SINCE(*traffic->company.outsiders, 0)) {
    const Outsider *it = &traffic->company.outsiders->items[i];
    double needed = copysign(stopping_distance(fabs(it->speed)), it->speed);
    bool has_turn = it->is_ego && traffic->clock.time < traffic->clock.ego_turn_until;
    Footprint soon = straight_way(it, has_turn ? greater(needed, TURN_METRES) : needed);
    if (footprints_overlap(&soon, &way)) return false;
  }
  for (const Car *car = traffic->cars; car < traffic->cars + traffic->car_count; car++) {
    if (!car->id) continue;
    double needed = greater(stopping_distance(car->speed), car->odometer < car->turn_until ? TURN_METRES : 0);
    if (plan_distance(rough_place(traffic, car), way.centre) > needed + way.half_length + LARGE_LENGTH + ROUGHLY)
      continue;
    Footprint own = car_footprint(car, car_pose(traffic, car));
    if (footprints_overlap(&own, &way) || free_way(traffic, car, &way, needed) < INFINITY) return false;
  }
  return true;
}

static void watch_walkers(Traffic *traffic, Car *car, const Walkers *walkers) {
  Footprint own = car_footprint(car, car_pose(traffic, car));
  double sight = MIN_SIGHT + 1.5 * stopping_distance(car->speed), nearest = INFINITY, length = 2 * own.half_length;
  for (const Walker *walker = walkers->items; walker < walkers->items + walkers->count; walker++) {
    bool is_crossing = walker->state == XODR_PEDESTRIAN_CROSSING;
    if (plan_distance(own.centre, walker->position) > sight + (is_crossing ? MAX_CROSSING : length)) continue;
    Footprint claim = walker_claim(walker);
    if (plan_distance(own.centre, claim.centre) > sight + claim.half_length + length) continue;
    // A car that is on the crossing already drives on, unless someone is in front of it.
    if (is_crossing && footprints_overlap(&own, &claim)) claim = walker_body(walker);
    Vec3 away = subtract(claim.centre, own.centre);
    if (away.x * own.direction.x + away.y * own.direction.y > -footprint_reach(&claim, own.direction))
      nearest = lesser(nearest, free_way(traffic, car, &claim, lesser(sight, nearest)));
  }
  double time = traffic->clock.time;
  car->yield_at = front_of(car) + nearest - 1;
  if (car->speed > STANDING_SPEED || nearest > 2 * STANDING_GAP + 1) car->yielding_since = time;
  if (time - car->yielding_since > DRIVERS_PATIENCE) car->turn_until = car->odometer + TURN_METRES;
}

void traffic_meet_walkers(Traffic *traffic, Walker *items, uint32_t count) {
  const Walkers walkers = {items, count};
  FOR_RANGE(i, SINCE(*traffic->company.outsiders, 0)) {
    const Outsider *outsider = &traffic->company.outsiders->items[i];
    if (outsider->is_ego) watch_ego(traffic, outsider, &walkers);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (items[i].state == XODR_PEDESTRIAN_WAITING && may_cross(traffic, &items[i]))
      items[i].state = XODR_PEDESTRIAN_CROSSING;
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) watch_walkers(traffic, &traffic->cars[i], &walkers);
  }
}
