// Cars on the network: following, changing lanes, and taking turns in zones.
#pragma once

#include "sim/network.h"
#include "sim/random.h"

// The Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000), in metres and seconds.
#define IDM_ACCELERATION 1.6
#define IDM_BRAKING 2.2
#define IDM_HEADWAY 1.3
#define MAX_BRAKING 9.0
#define CHOICE_SECONDS 0.2 // between a car's requests for a grant

enum { MAX_PATH = 24, MAX_GUIDES = 4 };

// A car's place in a link's queue. Slot 2i is car i's own, and 2i + 1 holds the lane that it is changing out of.
typedef struct {
  double position; // of its centre
  uint32_t link, ahead, behind; // NONE where there is none
} Slot;

// A car that entered a zone from the same link, and is followed until it is `clear` metres past the zone's start.
typedef struct {
  uint32_t car, id;
  double entry, clear; // `entry` is its odometer at that start
} Guide;

// The way through a zone.
typedef struct {
  uint32_t tracks[MAX_PATH], count, exit; // `exit` is the first track after it
  uint32_t from; // the link before it
  double length;
  double asked_at; // NaN until the car first asks
  double entry; // the car's odometer at the zone's start
  Guide guides[MAX_GUIDES];
  uint32_t guide_count, next_granted; // the zone's cars form a list
} Path;

typedef struct {
  uint32_t id; // 0 while it is off the map
  uint32_t track, cursor;
  uint32_t step; // of its path, while it is on a shared track
  double distance, speed, acceleration, odometer;
  double length, width, eagerness; // the last is its share of the allowed speed
  double choose_at, change_at; // times
  uint32_t left_track; // while it changes lanes
  double change_start, change_length, change_offset; // its odometer then, and how far to the left it started
  bool is_granted, is_yielding; // the latter to a pedestrian
  double yield_at, turn_until; // odometers: where it stops for one, and up to where they wait for it
  double yielding_since;
} Car;

// The earliest claim of a car that waits: on a track, or on the last room in a link.
typedef struct {
  double rank, renewed_at;
  uint32_t link;
} Wish;

typedef struct {
  uint32_t front, rear; // slots
  uint32_t load, inbound; // the cars on it or bound for it, and the latter alone
  Guide last_out;
  Wish claim;
} Queue;

typedef struct {
  Network network;
  Random random;
  double time;
  uint32_t car_count, last_id;
  Car *cars;
  Path *paths;
  Slot *slots;
  Queue *queues; // by link
  Wish *wishes; // by track
  uint32_t *first_granted; // by zone
  ARRAY(uint32_t) sources; // links
  const struct Walkers *walkers; // NULL without any
  Footprint *footprints; // by car, as pedestrians last saw them; NULL without any
  const Footprint *ego; // NULL without one
  double ego_speed;
  double ego_held_since, ego_turn_until; // times: by pedestrians, and while they wait for it
} Traffic;

// Places as many of `wanted` cars as fit. The error must outlive the traffic.
void traffic_create(Traffic *traffic, const Map *map, xodr_error *error, uint32_t wanted);
void traffic_free(Traffic *traffic);
void traffic_step(Traffic *traffic, double seconds);
Footprint car_footprint(const Traffic *traffic, const Car *car);

// A walk along the way that a car will go, as far as that is known.
typedef struct {
  const Traffic *traffic;
  uint32_t car, track, cursor, step;
  int ahead; // metres, of the last footprint
  double start; // of that track, from the car
} Sweep;

Sweep sweep_start(const Traffic *traffic, uint32_t car);
// Gives a footprint where the car is, and then one for each metre. False at the end.
bool sweep_next(Sweep *sweep, Footprint *box);

// What IDM takes from a car's acceleration for something ahead.
static inline double idm_braking(double speed, double gap, double speed_ahead) {
  double closing = speed * (speed - speed_ahead) / (2 * sqrt(IDM_ACCELERATION * IDM_BRAKING));
  double ratio = (STANDING_GAP + greater(speed * IDM_HEADWAY + closing, 0)) / greater(gap, 0.01);
  return IDM_ACCELERATION * ratio * ratio;
}

static inline double idm_free(double speed, double desired) {
  double ratio = speed / desired;
  return IDM_ACCELERATION * (1 - ratio * ratio * ratio * ratio);
}

// ---- Between the files of sim/.

// Finds the slots that would be ahead of and behind a position.
void queue_find(const Traffic *traffic, uint32_t link, double position, uint32_t *ahead, uint32_t *behind);
void queue_insert(Traffic *traffic, uint32_t slot, uint32_t link, double position);
void queue_remove(Traffic *traffic, uint32_t slot);
// Puts a car that is off the map at a source, if there is room.
void try_to_enter(Traffic *traffic, uint32_t index);
void consider_changing(Traffic *traffic, uint32_t index);
void ask_for_grant(Traffic *traffic, uint32_t index);
void release_grant(Traffic *traffic, uint32_t index);
void step_lights(Traffic *traffic);

static inline Slot *own_slot(const Traffic *traffic, uint32_t car) { return &traffic->slots[(size_t)2 * car]; }
static inline Car *car_of(const Traffic *traffic, uint32_t slot) { return &traffic->cars[slot / 2]; }

// From the front of a car at `position` to the rear of the one in `slot`.
static inline double gap_to(const Traffic *traffic, const Car *car, double position, uint32_t slot) {
  return traffic->slots[slot].position - position - (car->length + car_of(traffic, slot)->length) / 2;
}
