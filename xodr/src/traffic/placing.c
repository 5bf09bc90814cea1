#include "traffic/placing.h"

#include "traffic/cars.h"
#include "traffic/queues.h"

#define PLACE_SPACING 9.0 // Cars start at least this many metres apart, centre to centre.
#define EGO_ROOM 15.0 // None starts within this many metres of the ego.
#define ENTRY_SPEED 5.0 // A car enters the map at this many m/s.
#define ENTRY_ROOM 20.0 // It needs this many free metres to do so.
#define MIN_CAR_LENGTH 3.9
#define MIN_CAR_WIDTH 1.7
#define MIN_EAGERNESS 0.85 // The slowest driver aims for this share of the allowed speed.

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
  car->length = mix(MIN_CAR_LENGTH, MAX_CAR_LENGTH, random_share(random));
  car->width = mix(MIN_CAR_WIDTH, MAX_CAR_WIDTH, random_share(random));
  car->eagerness = mix(MIN_EAGERNESS, 1, random_share(random));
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

// A place where a car may start.
typedef struct {
  uint32_t track;
  double distance;
} Berth;

// A lane that opens beside another is no edge of the map.
static bool starts_its_road(const Map *map, const Track *track) {
  double start = track->way % 2 ? way_road(map, track->way)->length : 0;
  return !way_lane(map, track->way)->predecessors.count && fabs(track->s_from - start) < S_TOLERANCE;
}

static void find_sources(Traffic *traffic) {
  const Network *network = &traffic->network;
  FOR_RANGE(i, SINCE(network->links, 0)) {
    const Link *link = &network->links.items[i];
    if (link->is_source && starts_its_road(network->map, &network->tracks.items[link->first_track]) &&
        lesser(link->hold, link->length) > ENTRY_ROOM)
      PUSH(network->error, traffic->sources, i);
  }
}

// The cars draw from evenly spaced places, so that as many fit as can.
void place_cars(Traffic *traffic, uint32_t wanted) {
  find_sources(traffic);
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
