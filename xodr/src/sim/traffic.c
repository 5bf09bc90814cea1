// One step of all cars: each finds what it must brake for, then all move, then each makes its choices.
#include "sim/traffic.h"

#define LIMIT_LEAD 0.2 // seconds by which a car anticipates the allowed speed
#define LIMIT_BRAKING 4.0
#define ASK_SECONDS 2.2 // how long before it would have to brake a car asks for a grant
#define ASK_METRES 9.0
#define CHANGE_PERIOD 1.0 // seconds between looks at the other lanes
#define EGO_RANGE 80.0
#define EGO_FORESIGHT 1.2 // seconds of the ego's way that count as taken
#define EGO_MARGIN 0.35

Footprint car_footprint(const Traffic *traffic, const Car *car) {
  uint32_t cursor = car->cursor;
  Footprint box =
      track_footprint(&traffic->network, &traffic->network.tracks.items[car->track], car->distance, &cursor);
  box.half_length = car->length / 2;
  box.half_width = car->width / 2;
  if (car->left_track == NONE) return box;
  double share = lesser((car->odometer - car->change_start) / car->change_length, 1);
  double offset = car->change_offset * (1 - share * share * (3 - 2 * share));
  double drift = -car->change_offset * 6 * share * (1 - share) / car->change_length, scale = 1 / norm2(1, drift);
  box.centre = moved(box.centre, (Vec3){-box.direction.y, box.direction.x, 0}, offset);
  box.direction = rotate2((Vec2){scale, drift * scale}, box.direction);
  return box;
}

// The track after one that a car is on or will be, or NONE. `step` counts along its path.
static uint32_t track_after(const Traffic *traffic, uint32_t index, uint32_t track_index, uint32_t *step) {
  const Network *network = &traffic->network;
  const Track *track = &network->tracks.items[track_index];
  const Path *path = &traffic->paths[index];
  if (track->is_shared) return ++*step < path->count ? path->tracks[*step] : path->exit;
  const Link *link = &network->links.items[track->link];
  if (track_index != link->last_track || link->end == END_LOOP) return network->next.items[track->next.first];
  if (!traffic->cars[index].is_granted || *step == MAX_PATH) return NONE;
  *step = 0;
  return path->tracks[0];
}

Sweep sweep_start(const Traffic *traffic, uint32_t car) {
  const Car *own = &traffic->cars[car];
  return (Sweep){traffic, car, own->track, own->cursor, own->step, -1, -own->distance};
}

bool sweep_next(Sweep *sweep, Footprint *box) {
  const Network *network = &sweep->traffic->network;
  const Track *tracks = network->tracks.items;
  sweep->ahead++;
  while (sweep->ahead - sweep->start > tracks[sweep->track].length) {
    bool was_shared = tracks[sweep->track].is_shared;
    sweep->start += tracks[sweep->track].length;
    sweep->track = track_after(sweep->traffic, sweep->car, sweep->track, &sweep->step);
    if (sweep->track == NONE) return false;
    if (was_shared && !tracks[sweep->track].is_shared) sweep->step = MAX_PATH;
    sweep->cursor = 0;
  }
  *box = track_footprint(network, &tracks[sweep->track], sweep->ahead - sweep->start, &sweep->cursor);
  return true;
}

// Sweeps the car along its way until it would touch the ego.
static double braking_for_ego(const Traffic *traffic, uint32_t index) {
  const Car *car = &traffic->cars[index];
  Footprint own = car_footprint(traffic, car), ego = *traffic->ego, soon = ego;
  if (plan_distance(own.centre, ego.centre) > EGO_RANGE) return 0;
  double lead = traffic->ego_speed * EGO_FORESIGHT / 2,
         alignment = own.direction.x * ego.direction.x + own.direction.y * ego.direction.y;
  // Where the ego is going counts only if it crosses, or a car would brake for one that follows it.
  if (fabs(alignment) < 0.9) {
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

static void choose_acceleration(Traffic *traffic, uint32_t index) {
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
  double wish = greater(idm_free(car->speed, allowed * car->eagerness), -IDM_BRAKING);
  // IDM only tends to its desired speed. This is what it takes to be at the allowed one by the next sample.
  double bound = (allowed * allowed - car->speed * car->speed) /
                 (2 * greater(sample[1].distance - car->distance, LIMIT_LEAD * car->speed + 0.1));
  car->acceleration = greater(lesser(wish - braking, greater(bound, -LIMIT_BRAKING)), -MAX_BRAKING);
}

static void end_change(Traffic *traffic, uint32_t index) {
  queue_remove(traffic, 2 * index + 1);
  traffic->cars[index].left_track = NONE;
}

// Gives false if the car has left the map, at a dead end.
static bool pass_track_end(Traffic *traffic, uint32_t index) {
  const Network *network = &traffic->network;
  Car *car = &traffic->cars[index];
  const Track *track = &network->tracks.items[car->track];
  bool has_used_grant =
      car->is_granted && !track->is_shared &&
      car->odometer - car->distance >= traffic->paths[index].entry + traffic->paths[index].length - 1e-3;
  if (has_used_grant && car->track == network->links.items[track->link].last_track) release_grant(traffic, index);
  uint32_t next = track_after(traffic, index, car->track, &car->step);
  if (car->left_track != NONE) end_change(traffic, index);
  if (next == NONE && network->links.items[track->link].end == END_ZONE) {
    // It could not stop in time, which only an obstacle that appears from nowhere can cause. It waits at the line.
    car->odometer -= car->distance - track->length;
    car->distance = track->length;
    car->speed = 0;
    return true;
  }
  bool leaves_link = !track->is_shared && car->track == network->links.items[track->link].last_track;
  if (leaves_link) queue_remove(traffic, 2 * index);
  if (next == NONE) return false;
  if (leaves_link && car->is_granted)
    traffic->queues[track->link].last_out = (Guide){index, car->id, traffic->paths[index].entry, 2 * MAX_CAR_LENGTH};
  car->distance -= track->length;
  car->track = next;
  car->cursor = 0;
  uint32_t link = network->tracks.items[next].link;
  if (link != NONE && track->is_shared) {
    traffic->queues[link].load--;
    traffic->queues[link].inbound--;
  }
  if (link != NONE && (track->is_shared || leaves_link)) queue_insert(traffic, 2 * index, link, -INFINITY);
  return true;
}

static void move_car(Traffic *traffic, uint32_t index, double seconds) {
  const Network *network = &traffic->network;
  Car *car = &traffic->cars[index];
  double speed = car->speed + car->acceleration * seconds;
  double metres =
      speed > 0 ? (car->speed + speed) / 2 * seconds : car->speed * car->speed / greater(-2 * car->acceleration, 1e-9);
  car->speed = greater(speed, 0);
  car->distance += metres;
  car->odometer += metres;
  while (car->id && car->distance > network->tracks.items[car->track].length) {
    if (!pass_track_end(traffic, index)) *car = (Car){0};
  }
  if (!car->id) return;
  const Track *track = &network->tracks.items[car->track];
  own_slot(traffic, index)->position = track->offset + car->distance;
  if (car->is_granted && car->odometer - traffic->paths[index].entry >= traffic->paths[index].length + CLEAR_DISTANCE)
    release_grant(traffic, index);
  if (car->left_track == NONE) return;
  const Track *left = &network->tracks.items[car->left_track];
  own_slot(traffic, index)[1].position =
      left->offset + track_distance_at(network, left, track_s_at(network, track, car->distance));
  if (car->odometer >= car->change_start + car->change_length) end_change(traffic, index);
}

static void make_choices(Traffic *traffic, uint32_t index) {
  Car *car = &traffic->cars[index];
  car->choose_at = traffic->time + CHOICE_SECONDS - 1e-9;
  if (!car->id) try_to_enter(traffic, index);
  if (!car->id || car->is_granted || car->left_track != NONE) return;
  const Slot *slot = own_slot(traffic, index);
  const Link *link = &traffic->network.links.items[slot->link];
  double reach = car->speed * (car->speed / (2 * IDM_BRAKING) + ASK_SECONDS) + ASK_METRES;
  // Grants go in the queue's order. A car ahead may still hold one for the zone behind it.
  bool is_next =
      slot->ahead == NONE || (slot->ahead % 2 == 0 && car_of(traffic, slot->ahead)->is_granted &&
                              traffic->paths[slot->ahead / 2].entry > car_of(traffic, slot->ahead)->odometer);
  if (link->end == END_ZONE && is_next && link->hold - slot->position < reach) {
    ask_for_grant(traffic, index);
  } else if (traffic->time >= car->change_at) {
    car->change_at = traffic->time + (link->end == END_MERGE ? 0 : CHANGE_PERIOD);
    consider_changing(traffic, index);
  }
}

void traffic_step(Traffic *traffic, double seconds) {
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) choose_acceleration(traffic, i);
  }
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->cars[i].id) move_car(traffic, i, seconds);
  }
  traffic->time += seconds;
  step_lights(traffic);
  for (uint32_t i = 0; i < traffic->car_count; i++) {
    if (traffic->time >= traffic->cars[i].choose_at) make_choices(traffic, i);
  }
}
