// Traffic as a whole. The layers above use only this header, with footprint.h, idm.h, random.h,
// stop_lines.h and walkers.h.
#pragma once

#include <xodr/sim.h>

#include "traffic/stop_lines.h"
#include "traffic/walkers.h"

typedef struct Traffic Traffic;

// Someone whom the traffic sees but does not drive: the ego, or an actor of the program's.
typedef struct {
  Footprint box;
  double speed; // It is along the box's direction.
  bool is_ego;
  bool is_request; // Nobody is there. The ego asks for this place, and those who can stop with ease leave it free.
  double curvature; // It is turning left by this many radians a metre.
} Outsider;

typedef ARRAY(Outsider) Outsiders;

// The traffic reads these lists, which their owner keeps up to date, at every step.
typedef struct {
  const Outsiders *outsiders;
  const Walkers *walkers;
} Company;

// Places as many of the wanted vehicles as fit. The error and the lists must outlive the traffic. After a failure, the
// result may be NULL, and can only be freed.
Traffic *traffic_create(const Map *map, xodr_error *error, const xodr_sim_options *options, Company company);
void traffic_free(Traffic *traffic);
void traffic_step(Traffic *traffic, double seconds);

typedef struct {
  uint32_t id;
  xodr_actor_kind kind;
  Footprint box;
  double heading, height, speed, acceleration;
} Vehicle;

// Vehicles are numbered from 0 to below this.
uint32_t traffic_size(const Traffic *traffic);
// Returns false while that vehicle is off the map.
bool traffic_vehicle(const Traffic *traffic, uint32_t index, Vehicle *out);
// This is xodr_sim_cars.
uint32_t traffic_cars(const Traffic *traffic, xodr_car *cars, uint32_t capacity);
// Lists the numbers of the vehicles that may be within `reach` metres of a point, in rising order, and returns how
// many. `indices` needs room for traffic_size of them. This is much quicker than asking for each vehicle.
uint32_t traffic_near(const Traffic *traffic, Vec3 point, double reach, uint32_t *indices);
// Writes where a vehicle is, and where it means to be after each further metre, as far as it has planned. Returns the
// number of boxes. It has been let into junctions for `cleared` metres, and will stop there unless it is let in again.
uint32_t traffic_way_ahead(const Traffic *traffic, uint32_t index, Footprint *boxes, uint32_t capacity,
                           double *cleared);

const StopLines *traffic_stop_lines(const Traffic *traffic);
// `signal` is an index into the map's signals.
xodr_light traffic_light(const Traffic *traffic, uint32_t signal);
// Leaves every light dark unless it is held. This is for a traffic without vehicles, which would still obey the cycles.
void traffic_stop_cycles(Traffic *traffic);
// Holds a light in a state. XODR_LIGHT_NONE gives it back to its cycle.
void traffic_hold_light(Traffic *traffic, uint32_t signal, xodr_light state);

// Lets those pedestrians cross who safely can, and tells each vehicle where to stop. Call it a few times a second.
void traffic_meet_walkers(Traffic *traffic, Walker *items, uint32_t count);

// A piece of memory that changes as the traffic runs. It holds no pointers, and keeps its place and its size.
typedef struct {
  void *bytes;
  size_t size;
} StateBlock;

enum { MAX_STATE_BLOCKS = 16 };

// Lists the traffic's whole changing state, and returns the number of blocks. Copying them back restores that moment,
// also in other traffic that was created with the same map and options.
uint32_t traffic_state(Traffic *traffic, StateBlock blocks[MAX_STATE_BLOCKS]);
