#include "traffic/cars.h"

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

uint32_t track_after(const Traffic *traffic, uint32_t index, uint32_t track_index, uint32_t *step) {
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
