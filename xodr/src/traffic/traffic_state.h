// The state of the cars on a network. The files that follow, change lanes and take turns in zones all work on this.
#pragma once

#include "traffic/network.h"
#include "traffic/random.h"
#include "traffic/traffic.h"

#define CHOICE_SECONDS 0.2 // A car makes its choices, such as asking for a grant, this often.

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
} Claim;

typedef struct {
  uint32_t front, rear; // slots
  uint32_t load, inbound; // the cars on it or bound for it, and the latter alone
  Guide last_out;
  Claim room_claim;
} Queue;

struct Traffic {
  Network network;
  Company company;
  StopLines stop_lines;
  Footprint seen;
  xodr_light *held;
  Random random;
  double time;
  uint32_t car_count, last_id;
  Car *cars;
  Path *paths;
  Slot *slots;
  Queue *queues; // by link
  Claim *track_claims; // by track
  uint32_t *first_granted; // by zone
  ARRAY(uint32_t) sources; // links
  const Walkers *walkers; // NULL without any
  Footprint *footprints; // by car, as pedestrians last saw them; NULL without any
  const Footprint *ego; // NULL without one
  double ego_speed;
  double ego_held_since, ego_turn_until; // times: by pedestrians, and while they wait for it
};

static inline Slot *own_slot(const Traffic *traffic, uint32_t car) { return &traffic->slots[(size_t)2 * car]; }
static inline Car *car_of(const Traffic *traffic, uint32_t slot) { return &traffic->cars[slot / 2]; }

// From the front of a car at `position` to the rear of the one in `slot`.
static inline double gap_to(const Traffic *traffic, const Car *car, double position, uint32_t slot) {
  return traffic->slots[slot].position - position - (car->length + car_of(traffic, slot)->length) / 2;
}
