// All that changes as the traffic runs. "Car" stands for a vehicle of any kind here.
//
// A car's places are readings of its own odometer, which counts the metres that its centre has come. A visit ties that
// to one link, and to the path by which the car leaves it. A car has a visit for every link from its rear up to the
// first zone that it has no grant for.
#pragma once

#include "traffic/idm.h"
#include "traffic/network.h"
#include "traffic/random.h"
#include "traffic/traffic.h"

#define CHOICE_SECONDS 0.2 // A driver makes choices, such as asking for a grant, this often.
#define STOPPING 2.0 // A driver who sees a stop coming brakes for it by this many m/s².
#define FIRM_STOPPING 3.0 // A driver who would have to brake harder than this for a yellow light drives on.
#define TAIL_ROOM 2.0 // A car stays in a queue until it is this many metres past the link, as its tail swings out.
#define STANDING_SPEED 0.5 // Below this many m/s a vehicle counts as standing.

// A car's visits lie in a ring. One place is kept for the lane that it is changing out of.
enum { VISIT_PLACES = 8, MAX_VISITS = VISIT_PLACES - 1 };

// Why a car has no grant yet.
typedef enum { NOT_REFUSED, HELD_BY_SIGN, HELD_BY_LIGHT, HELD_BY_ROOM, HELD_BY_OUTSIDER, HELD_BY_RIGHT_OF_WAY } Refusal;

typedef struct {
  double zero; // The car's odometer shows this as its centre passes the link's start.
  uint64_t grant; // Grants are numbered from 1 in the order in which they are given. It is 0 without one.
  double asking_since; // This is NaN until the car first asks.
  float yielded; // It has given way for this many seconds.
  uint32_t link;
  uint32_t path; // It means to take this one. NONE means that it leaves the map, or this lane.
  uint32_t ahead, behind; // These are its neighbours in the link's queue, or NONE.
  uint32_t earlier, later; // These are its neighbours among the path's grants, or NONE.
  uint32_t marks_passed; // Its front has passed this many of the path's marks.
  uint32_t phase; // The grant was given at this phase's green, or NONE.
  uint8_t refusal;
  bool is_queued; // It has not left the link by TAIL_ROOM.
  bool takes_room; // It counts against the link's room.
  bool is_unhindered; // All who had a grant before it are out of its way.
} Visit;

// What sets one driver and vehicle apart from another.
typedef struct {
  float half_length, half_width, height;
  float eagerness; // It drives at this share of the allowed speed,
  float top_speed; // but no faster than this.
  float acceleration, headway, closing_weight; // These are IDM's parameters.
  float caution; // It wants this many seconds to spare when it gives way.
  float politeness; // In a lane change, it weighs what others gain or lose by this much against its own gain.
  xodr_actor_kind kind;
  Size size;
} Driver;

typedef struct {
  double length, start; // These are its metres, and the odometer at its start.
  double old_start, old_rate; // It started here on the old link, and goes this far there for each metre on the new.
} Change;

// What every tick reads comes first, so that it shares few lines of the cache.
typedef struct {
  double odometer, speed;
  double next_speed; // It has chosen this for the coming tick. After the tick, it is the speed that it had before.
  uint32_t id; // It is 0 while the car is off the map.
  uint32_t first, visit_count; // Its oldest visit has this place in the ring.
  Driver driver;

  // update_outlook works these out from the visits, so that a tick need not.
  uint32_t line; // Its centre is on this line,
  double line_zero; // whose start it passed at this reading.
  double next_event; // At this reading it comes onto a line, passes a mark, or leaves something behind.
  double hold_at; // Its front may go no further than this, for want of a grant or for a stop sign.
  double slowing; // The lines ahead allow a speed whose square is this, less 2 * GENTLE_BRAKING * odometer.
  uint32_t sample; // Its centre is after this sample,
  float share; // by this share of the way to the next.

  double yield_at; // Its front stops here for a pedestrian, or at infinity.
  Change change; // Its length is 0 while the car keeps its lane.
  double change_at; // It next looks at the other lanes at this time.
  double flowed_at; // This is the last time at which it was not in a jam.
  double sign_at; // The next stop sign that it has not stopped for is here, or at infinity.
  double stopped_for; // It has stopped for all signs up to this reading.
  double stopped_since; // This is the last time at which it was not standing at a sign.
  double left_at; // It left the map at this time.
  double yielding_since;
  double turn_until; // Pedestrians wait for it up to this reading.
} Car;

// The cars that are on a link or have a grant for a path to it, in the order in which they will leave it.
typedef struct {
  uint32_t front, rear; // These are visits, or NONE.
  double room; // This many metres are not promised to any car.
  // The car that has waited longest for room has first call on it.
  uint32_t claimant;
  float claimed_room;
  double claim_since, claim_renewed;
} Queue;

typedef struct {
  xodr_light state;
  bool has_turn; // It is green or yellow, or will be green at `until`.
  double since, until; // Its state began at the first time, and may end at the second.
  uint32_t committed; // This many of its lines have yet to be passed by cars that were let in at its green.
  uint32_t escorted; // This many have yet to be passed by cars that were let into the zone at an earlier light.
  double escort_until; // The last of those is then still near the line, up to this time.
} PhaseState;

// Where an outsider is on a line, or is coming to it.
typedef struct {
  double from, to; // It covers these distances. They are negative if it is still on its way to the line.
  double speed; // This is its speed along the line.
  double clearance; // It keeps this many metres from the line's middle, which is infinite while it is on its way.
  uint32_t line, next; // The next block on that line has this index, or NONE.
  bool drives_along; // It is in this lane, and facing its way.
  bool is_ego, is_request;
} Block;

typedef struct {
  Random random;
  double time, tick; // The second is the length of the last step.
  double choices_due; // The cars take turns to choose. This many, with a fraction, are still owed theirs,
  uint32_t next_to_choose; // starting with this one.
  uint64_t last_grant;
  uint32_t last_id, absent; // That many cars are off the map.
  uint32_t held_count; // This many lights are held.
  double ego_waiting_since; // This is the last time at which the ego moved, or stood at a red light.
  double ego_held_since, ego_turn_until; // The ego waits for pedestrians since the first, and they for it until then.
} Clock;

struct Traffic {
  Network network;
  Company company;
  ARRAY(uint32_t) entrances; // These are links.

  Clock clock;
  uint32_t car_count;
  Car *cars;
  Visit *visits; // Each car has VISIT_PLACES of them.
  Queue *queues; // These are by link.
  uint32_t *last_grants; // Each path has the visit with its latest grant here, or NONE.
  PhaseState *phases;
  uint8_t *held; // Each signal has the xodr_light here that it is held in.
  bool has_no_cycles; // Lights that are not held are dark.

  // These are worked out afresh in every tick.
  ARRAY(Block) blocks;
  uint32_t *first_blocks; // These are by line.
};

static inline uint32_t car_index(const Traffic *traffic, const Car *car) { return (uint32_t)(car - traffic->cars); }
static inline Car *car_of(const Traffic *traffic, uint32_t visit) { return &traffic->cars[visit / VISIT_PLACES]; }

// Returns the index of one of a car's visits, from 0 for its oldest. MAX_VISITS gives that of the lane it is leaving.
static inline uint32_t visit_index(const Traffic *traffic, const Car *car, uint32_t number) {
  return car_index(traffic, car) * VISIT_PLACES + (car->first + number) % VISIT_PLACES;
}
static inline Visit *visit_of(const Traffic *traffic, const Car *car, uint32_t number) {
  return &traffic->visits[visit_index(traffic, car, number)];
}
static inline Visit *last_visit(const Traffic *traffic, const Car *car) {
  return visit_of(traffic, car, car->visit_count - 1);
}

// Call this whenever the car's odometer or its line has changed.
static inline void find_sample(const Network *network, Car *car) {
  double share = 0;
  const Sample *sample =
      sample_before(network, &network->lines.items[car->line], car->odometer - car->line_zero, &share);
  car->sample = (uint32_t)(sample - network->samples.items);
  car->share = (float)share;
}

static inline double front_of(const Car *car) { return car->odometer + car->driver.half_length; }
static inline double rear_of(const Car *car) { return car->odometer - car->driver.half_length; }
static inline double room_needed(const Car *car) { return 2 * car->driver.half_length + ROOM_GAP; }

// Returns the reading at which the visit's link ends and its path begins.
static inline double path_zero(const Traffic *traffic, const Visit *visit) {
  return visit->zero + traffic->network.lines.items[visit->link].length;
}

// Returns where the centre of a queue's car is along its link. That is negative while it is on its way there.
static inline double place_in_queue(const Traffic *traffic, uint32_t visit) {
  return car_of(traffic, visit)->odometer - traffic->visits[visit].zero;
}

static inline const Overlap *overlap_for(const Conflict *conflict, const Car *a, const Car *b) {
  return &conflict->overlaps[a->driver.size | b->driver.size];
}
