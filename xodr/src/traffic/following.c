#include "traffic/following.h"

#include "traffic/cars.h"
#include "traffic/idm.h"

#define MAX_BRAKING 9.0 // m/s²
#define LIMIT_LEAD 0.2 // A car anticipates the allowed speed by this many seconds.
#define LIMIT_BRAKING 4.0 // It brakes by at most this many m/s² to keep to that speed.
#define EGO_RANGE 80.0 // It watches the ego within this many metres.
#define EGO_FORESIGHT 1.2 // This many seconds of the ego's way count as taken.
#define EGO_MARGIN 0.35 // It keeps this many metres to the ego's side.
#define ALIGNED_COSINE 0.9 // Two vehicles whose headings have a smaller cosine than this are crossing.

// Sweeps the car along its way until it would touch the ego.
static double braking_for_ego(const Traffic *traffic, uint32_t index) {
  const Car *car = &traffic->cars[index];
  Footprint own = car_footprint(traffic, car), ego = *traffic->ego, soon = ego;
  if (plan_distance(own.centre, ego.centre) > EGO_RANGE) return 0;
  double lead = traffic->ego_speed * EGO_FORESIGHT / 2,
         alignment = own.direction.x * ego.direction.x + own.direction.y * ego.direction.y;
  // Where the ego is going counts only if it crosses, or a car would brake for one that follows it.
  if (fabs(alignment) < ALIGNED_COSINE) {
    soon.centre = moved(ego.centre, (Vec3){ego.direction.x, ego.direction.y, 0}, lead);
    soon.half_length += fabs(lead);
  }
  if ((ego.centre.x - own.centre.x) * own.direction.x + (ego.centre.y - own.centre.y) * own.direction.y < 0) return 0;
  Footprint box;
  for (Sweep sweep = sweep_start(traffic, index); sweep.ahead + 1 < EGO_RANGE && sweep_next(&sweep, &box);) {
    box.half_width += EGO_MARGIN;
    if (!footprints_overlap(&box, &soon)) continue;
    double along = box.direction.x * ego.direction.x + box.direction.y * ego.direction.y;
    return idm_braking(car->speed, sweep.ahead - 1, greater(traffic->ego_speed * along, 0));
  }
  return 0;
}

// `progress` is the car's own, from the zone's start.
static double braking_for_guide(const Traffic *traffic, const Car *car, const Guide *guide, double progress) {
  const Car *other = &traffic->cars[guide->car];
  double theirs = other->odometer - guide->entry;
  if (!guide->id || other->id != guide->id || theirs >= guide->clear) return 0;
  return idm_braking(car->speed, theirs - progress - (car->length + other->length) / 2, other->speed);
}

static double braking_in_queue(const Traffic *traffic, const Car *car, const Slot *slot) {
  if (slot->ahead != NONE)
    return idm_braking(car->speed, gap_to(traffic, car, slot->position, slot->ahead),
                       car_of(traffic, slot->ahead)->speed);
  const Link *link = &traffic->network.links.items[slot->link];
  const Queue *queue = &traffic->queues[slot->link];
  if (link->end != END_LOOP) return braking_for_guide(traffic, car, &queue->last_out, slot->position - link->length);
  return idm_braking(car->speed, gap_to(traffic, car, slot->position - link->length, queue->rear),
                     car_of(traffic, queue->rear)->speed);
}

// For a car with a grant. It also lowers `allowed` for the bends on its path.
static double braking_on_path(const Traffic *traffic, uint32_t index, double *allowed) {
  const Network *network = &traffic->network;
  const Car *car = &traffic->cars[index];
  const Path *path = &traffic->paths[index];
  double progress = car->odometer - path->entry, braking = 0, start = -progress;
  for (uint32_t i = 0; i < path->guide_count; i++)
    braking = greater(braking, braking_for_guide(traffic, car, &path->guides[i], progress));
  for (uint32_t i = 0; i <= path->count; i++) {
    const Track *track = &network->tracks.items[i < path->count ? path->tracks[i] : path->exit];
    double speed = network->samples.items[track->samples.first].speed;
    if (start > 0 && speed < *allowed)
      *allowed =
          lesser(*allowed, sqrt(speed * speed + 2 * GENTLE_BRAKING * greater(start - LIMIT_LEAD * car->speed, 0)));
    start += track->length;
  }
  uint32_t exit = network->tracks.items[path->exit].link, rear = traffic->queues[exit].rear;
  double position = progress - path->length;
  braking = greater(braking, idm_braking(car->speed, network->links.items[exit].hold - position - car->length / 2, 0));
  if (position >= 0 || rear == NONE || rear == 2 * index) return braking;
  return greater(braking, idm_braking(car->speed, gap_to(traffic, car, position, rear), car_of(traffic, rear)->speed));
}

void choose_acceleration(Traffic *traffic, uint32_t index) {
  const Network *network = &traffic->network;
  Car *car = &traffic->cars[index];
  const Slot *slot = own_slot(traffic, index);
  const Sample *sample = sample_before(network, &network->tracks.items[car->track], car->distance, &car->cursor);
  double allowed = lesser(sample[0].speed, sample[1].speed), braking = 0;
  if (slot->link != NONE) braking = braking_in_queue(traffic, car, slot);
  if (car->left_track != NONE) braking = greater(braking, braking_in_queue(traffic, car, slot + 1));
  if (car->is_granted) braking = greater(braking, braking_on_path(traffic, index, &allowed));
  else
    braking = greater(
        braking, idm_braking(car->speed, network->links.items[slot->link].hold - slot->position - car->length / 2, 0));
  if (traffic->ego) braking = greater(braking, braking_for_ego(traffic, index));
  if (car->is_yielding) braking = greater(braking, idm_braking(car->speed, car->yield_at - car->odometer, 0));
  double wanted = greater(idm_free(car->speed, allowed * car->eagerness), -IDM_BRAKING);
  // IDM only tends to its desired speed. This is what it takes to be at the allowed one by the next sample.
  double bound = (allowed * allowed - car->speed * car->speed) /
                 (2 * greater(sample[1].distance - car->distance, LIMIT_LEAD * car->speed + 0.1));
  car->acceleration = greater(lesser(wanted - braking, greater(bound, -LIMIT_BRAKING)), -MAX_BRAKING);
}
