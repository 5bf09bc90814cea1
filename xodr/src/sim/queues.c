// The order of cars on each link, and putting cars on the map.
#include "sim/walkers.h"

#define PLACE_SPACING 9.0 // metres
#define EGO_ROOM 15.0
#define ENTRY_SPEED 5.0
#define ENTRY_ROOM 20.0

void queue_find(const Traffic *traffic, uint32_t link, double position, uint32_t *ahead, uint32_t *behind) {
  *behind = NONE;
  for (*ahead = traffic->queues[link].rear; *ahead != NONE && traffic->slots[*ahead].position < position;
       *ahead = traffic->slots[*ahead].ahead)
    *behind = *ahead;
}

void queue_insert(Traffic *traffic, uint32_t slot, uint32_t link, double position) {
  Queue *queue = &traffic->queues[link];
  uint32_t ahead = NONE, behind = NONE;
  queue_find(traffic, link, position, &ahead, &behind);
  traffic->slots[slot] = (Slot){position, link, ahead, behind};
  *(ahead == NONE ? &queue->front : &traffic->slots[ahead].behind) = slot;
  *(behind == NONE ? &queue->rear : &traffic->slots[behind].ahead) = slot;
  queue->load++;
}

void queue_remove(Traffic *traffic, uint32_t slot) {
  Slot *own = &traffic->slots[slot];
  Queue *queue = &traffic->queues[own->link];
  *(own->ahead == NONE ? &queue->front : &traffic->slots[own->ahead].behind) = own->behind;
  *(own->behind == NONE ? &queue->rear : &traffic->slots[own->behind].ahead) = own->ahead;
  queue->load--;
  own->link = NONE;
}

static bool place_car(Traffic *traffic, uint32_t index, uint32_t track_index, double distance, double speed) {
  const Track *track = &traffic->network.tracks.items[track_index];
  Random *random = &traffic->random;
  uint32_t cursor = 0;
  Vec3 point = track_footprint(&traffic->network, track, distance, &cursor).centre;
  if (traffic->queues[track->link].load >= traffic->network.links.items[track->link].capacity) return false;
  if (traffic->ego && plan_distance(point, traffic->ego->centre) < EGO_ROOM) return false;
  Car *car = &traffic->cars[index];
  *car = (Car){.id = ++traffic->last_id,
               .track = track_index,
               .cursor = cursor,
               .distance = distance,
               .speed = speed,
               .left_track = NONE};
  car->length = mix(3.9, MAX_CAR_LENGTH, random_share(random));
  car->width = mix(1.7, MAX_CAR_WIDTH, random_share(random));
  car->eagerness = mix(0.85, 1, random_share(random));
  car->change_at = traffic->time + random_share(random);
  traffic->paths[index] = (Path){.asked_at = NAN};
  own_slot(traffic, index)[1].link = NONE;
  queue_insert(traffic, 2 * index, track->link, track->offset + distance);
  return true;
}

void try_to_enter(Traffic *traffic, uint32_t index) {
  if (!traffic->sources.count) return;
  uint32_t link = traffic->sources.items[random_below(&traffic->random, traffic->sources.count)],
           rear = traffic->queues[link].rear;
  if (rear != NONE && traffic->slots[rear].position < ENTRY_ROOM) return;
  // Roads that the file does not link may still touch there.
  uint32_t first = traffic->network.links.items[link].first_track;
  const Track *track = &traffic->network.tracks.items[first];
  Footprint room = track_footprint(&traffic->network, track, 0, &(uint32_t){0});
  room.half_length = ENTRY_ROOM / 2;
  for (const Car *car = traffic->cars; car < traffic->cars + traffic->car_count; car++) {
    const Track *own = &traffic->network.tracks.items[car->track];
    if (!car->id || plan_distance(own->origin, track->origin) > car->distance + ENTRY_ROOM) continue;
    Footprint box = car_footprint(traffic, car);
    if (footprints_overlap(&room, &box)) return;
  }
  for (uint32_t i = 0; traffic->walkers && i < traffic->walkers->count; i++) {
    Footprint claim = walker_claim(&traffic->walkers->items[i]);
    if (footprints_overlap(&room, &claim)) return;
  }
  place_car(traffic, index, first, 0, lesser(ENTRY_SPEED, traffic->network.samples.items[track->samples.first].speed));
}

typedef struct {
  uint32_t track;
  double distance;
} Berth;

// Draws from evenly spaced places, so that as many cars fit as can.
static void place_cars(Traffic *traffic, uint32_t wanted) {
  const Network *network = &traffic->network;
  ARRAY(Berth) places = {0};
  FOR_RANGE(i, SINCE(network->tracks, 0)) {
    const Track *track = &network->tracks.items[i];
    if (track->link == NONE) continue;
    const Link *link = &network->links.items[track->link];
    double first = CLEAR_DISTANCE + 0.5, last = lesser(link->hold, link->length) - MAX_CAR_LENGTH / 2 - STANDING_GAP;
    for (uint32_t k = (uint32_t)greater(ceil((track->offset - first) / PLACE_SPACING), 0);; k++) {
      double position = first + k * PLACE_SPACING;
      if (position > last || position >= track->offset + track->length) break;
      PUSH(network->error, places, (Berth){i, position - track->offset});
    }
  }
  size_t most = (wanted < places.count ? wanted : places.count) + 1;
  traffic->cars = calloc(most, sizeof *traffic->cars);
  traffic->paths = calloc(most, sizeof *traffic->paths);
  traffic->slots = calloc(2 * most, sizeof *traffic->slots);
  bool has_room = traffic->cars && traffic->paths && traffic->slots;
  if (!has_room) fail_out_of_memory(network->error);
  while (has_room && places.count && traffic->car_count < wanted && !failed(network->error)) {
    Berth *drawn = &places.items[random_below(&traffic->random, places.count)];
    traffic->car_count += place_car(traffic, traffic->car_count, drawn->track, drawn->distance, 0);
    *drawn = places.items[--places.count];
  }
  free(places.items);
}

// A lane that opens beside another is no edge of the map.
static bool starts_its_road(const Map *map, const Track *track) {
  double start = track->way % 2 ? way_road(map, track->way)->length : 0;
  return !way_lane(map, track->way)->predecessors.count && fabs(track->s_from - start) < S_TOLERANCE;
}

void traffic_create(Traffic *traffic, const Map *map, xodr_error *error, uint32_t wanted) {
  Network *network = &traffic->network;
  *network = (Network){.map = map, .error = error};
  build_tracks(network);
  if (!failed(error)) build_links(network);
  if (!failed(error)) build_zones(network);
  if (!failed(error)) build_phases(network);
  traffic->queues = calloc(network->links.count + 1, sizeof *traffic->queues);
  traffic->wishes = calloc(network->tracks.count + 1, sizeof *traffic->wishes);
  traffic->first_granted = calloc(network->tracks.count + 1, sizeof *traffic->first_granted);
  if (!traffic->queues || !traffic->wishes || !traffic->first_granted) {
    fail_out_of_memory(error);
    return;
  }
  if (failed(error)) return;
  FOR_RANGE(i, SINCE(network->tracks, 0)) {
    traffic->first_granted[i] = NONE;
    traffic->wishes[i].renewed_at = -INFINITY;
  }
  FOR_RANGE(i, SINCE(network->links, 0)) {
    const Link *link = &network->links.items[i];
    traffic->queues[i] = (Queue){.front = NONE, .rear = NONE, .claim.renewed_at = -INFINITY};
    if (link->is_source && starts_its_road(map, &network->tracks.items[link->first_track]) &&
        lesser(link->hold, link->length) > ENTRY_ROOM)
      PUSH(error, traffic->sources, i);
  }
  place_cars(traffic, wanted);
}

void traffic_free(Traffic *traffic) {
  Network *network = &traffic->network;
  void *blocks[] = {network->tracks.items,
                    network->samples.items,
                    network->next.items,
                    network->crossings.items,
                    network->links.items,
                    network->phases.items,
                    network->light_stops.items,
                    network->signal_phases.items,
                    traffic->cars,
                    traffic->paths,
                    traffic->slots,
                    traffic->queues,
                    traffic->wishes,
                    traffic->first_granted,
                    traffic->footprints,
                    traffic->sources.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
}
