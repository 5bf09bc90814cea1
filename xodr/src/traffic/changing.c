#include "traffic/changing.h"

#include "traffic/cars.h"
#include "traffic/idm.h"
#include "traffic/queues.h"

#define POLITENESS 0.3 // A driver weighs what others gain or lose by this much against their own gain.
#define THRESHOLD 0.25 // A change must gain this many m/s².
#define KEEP_TO_KERB 0.15 // A change towards the kerb gets this many m/s² as a bonus, and one away from it loses them.
#define SAFE_BRAKING 2.0 // A change may make someone brake by this many m/s².
#define URGENT_BRAKING 3.5 // A car whose lane ends may ask for this much instead.
#define CHANGE_SECONDS 3.5
#define MAX_CHANGE_LENGTH 80.0 // metres
#define PAUSE_SECONDS 8.0 // After a change, a car keeps its lane for this long.
#define SLOW_SPEED 3.0 // Below this many m/s, a car changes lanes only if it must.
#define INBOUND_ROOM 50.0 // A link's first metres are kept for cars that come out of a zone.
#define EGO_ROOM 45.0 // No car changes lanes within this many metres of the ego.
#define STANDING_EGO_ROOM 10.0 // A car whose lane ends may come this near to an ego that stands.

// What a car at `position` brakes for the one in `slot`, which may be NONE.
static double braking_for(const Traffic *traffic, const Car *car, double position, uint32_t slot) {
  return slot == NONE ? 0 : idm_braking(car->speed, gap_to(traffic, car, position, slot), car_of(traffic, slot)->speed);
}

// The same for the car in `slot`, if it followed `car`.
static double braking_behind(const Traffic *traffic, uint32_t slot, const Car *car, double position) {
  if (slot == NONE) return 0;
  const Car *follower = car_of(traffic, slot);
  return idm_braking(follower->speed, position - traffic->slots[slot].position - (car->length + follower->length) / 2,
                     car->speed);
}

static double braking_between(const Traffic *traffic, uint32_t behind, uint32_t ahead) {
  return behind == NONE ? 0 : braking_for(traffic, car_of(traffic, behind), traffic->slots[behind].position, ahead);
}

static void start_change(Traffic *traffic, uint32_t index, uint32_t target, double distance, double length) {
  const Network *network = &traffic->network;
  const Track *track = &network->tracks.items[target];
  Car *car = &traffic->cars[index];
  Slot old = *own_slot(traffic, index);
  Vec3 from = car_footprint(traffic, car).centre;
  queue_remove(traffic, 2 * index);
  queue_insert(traffic, 2 * index + 1, old.link, old.position);
  queue_insert(traffic, 2 * index, track->link, track->offset + distance);
  car->left_track = car->track;
  car->track = target;
  car->distance = distance;
  car->cursor = 0;
  Footprint to = track_footprint(network, track, distance, &car->cursor);
  car->change_offset = (from.y - to.centre.y) * to.direction.x - (from.x - to.centre.x) * to.direction.y;
  car->change_start = car->odometer;
  car->change_length = length;
  car->change_at = traffic->time + PAUSE_SECONDS;
  traffic->paths[index] = (Path){.asked_at = NAN};
}

static bool try_side(Traffic *traffic, uint32_t index, Side side) {
  const Network *network = &traffic->network;
  const Car *car = &traffic->cars[index];
  const Slot *own = own_slot(traffic, index);
  const Track *track = &network->tracks.items[car->track];
  const Change *change = &track->changes[side];
  if (change->track == NONE || car->distance < change->from) return false;
  const Track *target = &network->tracks.items[change->track];
  const Link *link = &network->links.items[target->link], *own_link = &network->links.items[own->link];
  const Queue *queue = &traffic->queues[target->link];
  bool is_urgent = own_link->end == END_MERGE;
  double length = clamp(CHANGE_SECONDS * car->speed, MIN_CHANGE_LENGTH, MAX_CHANGE_LENGTH);
  if (is_urgent) length = clamp(change->to - car->distance, MIN_CHANGE_LENGTH, length);
  if (car->distance + length > change->to ||
      (!is_urgent && link->end != own_link->end && (link->end == END_MERGE || link->end == END_DEAD)) ||
      queue->load >= link->capacity)
    return false;
  // Of two lanes that both end, only the one that ends later is worth changing to.
  if (link->end == END_MERGE && link->hold - target->offset < own_link->hold - track->offset + MIN_CHANGE_LENGTH)
    return false;
  double distance = track_distance_at(network, target, track_s_at(network, track, car->distance)),
         position = target->offset + distance;
  double stopping = car->speed * car->speed / (2 * IDM_BRAKING) + car->length + STANDING_GAP;
  if (position + greater(length + car->length + STANDING_GAP, stopping) > lesser(link->hold, link->length) ||
      position < 2 * CLEAR_DISTANCE || (queue->inbound && position < INBOUND_ROOM))
    return false;
  uint32_t ahead = NONE, behind = NONE;
  queue_find(traffic, target->link, position, &ahead, &behind);
  if (behind != NONE && car_of(traffic, behind)->is_granted) return false;
  if (link->end == END_LOOP && behind == NONE && position < INBOUND_ROOM) return false;
  double mine = braking_for(traffic, car, position, ahead), theirs = braking_behind(traffic, behind, car, position);
  // Behind a slow car it could come to stand across both lanes.
  if (ahead != NONE && car_of(traffic, ahead)->speed < SLOW_SPEED &&
      gap_to(traffic, car, position, ahead) < length + STANDING_GAP && !is_urgent)
    return false;
  if (greater(mine, theirs) > (is_urgent ? URGENT_BRAKING : SAFE_BRAKING)) return false;
  double others = braking_between(traffic, behind, ahead) - theirs +
                  braking_behind(traffic, own->behind, car, own->position) -
                  braking_between(traffic, own->behind, own->ahead);
  double bias = (side == LEFT) == way_road(network->map, track->way)->is_left_hand ? KEEP_TO_KERB : -KEEP_TO_KERB;
  if (!is_urgent &&
      braking_for(traffic, car, own->position, own->ahead) - mine + POLITENESS * others + bias < THRESHOLD)
    return false;
  start_change(traffic, index, change->track, distance, length);
  return true;
}

void consider_changing(Traffic *traffic, uint32_t index) {
  const Car *car = &traffic->cars[index];
  const Slot *own = own_slot(traffic, index);
  bool is_urgent = traffic->network.links.items[own->link].end == END_MERGE;
  if (!is_urgent && (car->speed < SLOW_SPEED || (own->ahead == NONE && own->behind == NONE))) return;
  if (traffic->ego && plan_distance(car_footprint(traffic, car).centre, traffic->ego->centre) <
                          (is_urgent && traffic->ego_speed < 1 ? STANDING_EGO_ROOM : EGO_ROOM))
    return;
  if (!try_side(traffic, index, LEFT)) try_side(traffic, index, RIGHT);
}
