#include "traffic/moving.h"

#include "traffic/cars.h"
#include "traffic/queues.h"
#include "traffic/right_of_way.h"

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

void move_car(Traffic *traffic, uint32_t index, double seconds) {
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
