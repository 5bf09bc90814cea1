// Who may enter a zone, and when its lights change.
//
// A grant needs a green light, room beyond the zone, and a path that no car with a grant has yet to cross. So a car in
// a zone never waits for one that came later, and always gets out. Of those that wait, the one that asked first goes
// first, with some seconds of handicap for giving way; so nobody waits for ever.
#include "sim/traffic.h"

#define SIGN_HANDICAP 8.0 // seconds
#define TURN_HANDICAP 3.0 // for turning across oncoming traffic
#define PLATOON_HEADSTART 5.0 // for following a car that has a grant
#define PATIENCE 4.0 // seconds before a full exit makes a car choose another
#define CLAIM_SECONDS 30.0
#define MIN_GUIDE_DISTANCE 12.0
#define MIN_GREEN_SECONDS 7.0
#define MAX_GREEN_SECONDS 20.0
#define GREEN_EXTENSION 4.0 // after a car that can go has asked
#define WISH_SECONDS (3 * CHOICE_SECONDS + 0.01) // for which a wish holds unless it is renewed
#define YELLOW_SECONDS 3.0
#define ALL_RED_SECONDS 1.5
#define LONE_RED_SECONDS 8.0 // for a light that has no other phase, such as at a crosswalk

static void choose_path(Traffic *traffic, const Link *link, Path *path) {
  const Network *network = &traffic->network;
  const Track *track = &network->tracks.items[link->last_track];
  path->count = 0;
  path->length = 0;
  while (path->count < MAX_PATH) {
    path->exit = network->next.items[track->next.first + random_below(&traffic->random, track->next.count)];
    track = &network->tracks.items[path->exit];
    if (!track->is_shared) return;
    for (uint32_t i = 0; i < path->count; i++) {
      if (path->tracks[i] == path->exit) path->count = MAX_PATH; // it has gone round in a circle
    }
    if (path->count == MAX_PATH) break;
    path->tracks[path->count++] = path->exit;
    path->length += track->length;
  }
  path->count = 0;
}

// How far past the zone's start a car on `other` must be to be out of the way of `own`. 0 if it is never in it.
static double clearance(const Network *network, const Path *own, const Path *other) {
  double most = 0, start = 0;
  for (uint32_t j = 0; j < other->count; j++) {
    for (uint32_t i = 0; i < own->count; i++) {
      FOR_RANGE(k, network->tracks.items[own->tracks[i]].crossings) {
        if (network->crossings.items[k].track == other->tracks[j])
          most = greater(most, start + network->crossings.items[k].clear);
      }
    }
    start += network->tracks.items[other->tracks[j]].length;
  }
  return most;
}

static double handicap(const Network *network, const Link *link, const Path *path) {
  const Track *first = &network->tracks.items[path->tracks[0]];
  const Sample *in = &network->samples.items[first->samples.first],
               *out = &network->samples.items[network->tracks.items[path->exit].samples.first];
  double turn = (in->along_x * out->along_y - in->along_y * out->along_x) *
                (way_road(network->map, first->way)->is_left_hand ? -1.0 : 1.0);
  return (link->gives_way || first->gives_way ? SIGN_HANDICAP : 0) + (turn > 0.5 ? TURN_HANDICAP : 0);
}

static bool is_current(const Traffic *traffic, const Wish *wish) {
  return traffic->time - wish->renewed_at <= WISH_SECONDS;
}

// Leaves this car's wish on its path, and gives whether an earlier one lies across it.
static bool must_yield(Traffic *traffic, const Path *path, Wish own) {
  const Network *network = &traffic->network;
  bool yields = false;
  for (uint32_t i = 0; i < path->count; i++) {
    Wish *left = &traffic->wishes[path->tracks[i]];
    if (!is_current(traffic, left) || left->link == own.link || own.rank < left->rank) *left = own;
    FOR_RANGE(k, network->tracks.items[path->tracks[i]].crossings) {
      const Wish *other = &traffic->wishes[network->crossings.items[k].track];
      if (other->link == own.link || !is_current(traffic, other)) continue;
      yields |= other->rank < own.rank || (other->rank == own.rank && other->link < own.link);
    }
  }
  return yields;
}

// Gives whether the link has room for this car. Its last room is kept for one that has waited long, or else the other
// approaches could fill it each time before that one's light turns green.
static bool claim_room(Traffic *traffic, uint32_t link, Wish own) {
  Queue *queue = &traffic->queues[link];
  bool is_taken = is_current(traffic, &queue->claim) && queue->claim.link != own.link && queue->claim.rank <= own.rank;
  if (!is_taken && traffic->time - own.rank > CLAIM_SECONDS) queue->claim = own;
  // A car that comes round to its own link frees the room that it takes.
  return queue->load - (link == own.link) + is_taken < traffic->network.links.items[link].capacity;
}

// The phase of the path's first light, or NULL. `change` is added to the escorts of each other phase on it.
static Phase *first_light(const Network *network, const Path *path, int change) {
  Phase *first = NULL;
  for (uint32_t i = 0; i < path->count; i++) {
    uint32_t index = network->tracks.items[path->tracks[i]].phase;
    if (index == NONE) continue;
    Phase *phase = &network->phases.items[index];
    if (!first) first = phase;
    else if (phase != first) phase->escorted += (uint32_t)change;
  }
  return first;
}

// Lists the cars to follow. False if one from another link has yet to cross.
static bool find_guides(Traffic *traffic, Path *path, uint32_t link) {
  const Network *network = &traffic->network;
  path->guide_count = 0;
  for (uint32_t i = traffic->first_granted[network->tracks.items[path->tracks[0]].zone]; i != NONE;
       i = traffic->paths[i].next_granted) {
    const Path *other = &traffic->paths[i];
    double clear = clearance(network, path, other);
    if (other->from == link) clear = greater(clear, lesser(MIN_GUIDE_DISTANCE, other->length + CLEAR_DISTANCE));
    if (clear == 0 || traffic->cars[i].odometer - other->entry >= clear) continue;
    if (other->from != link || path->guide_count == MAX_GUIDES) return false;
    path->guides[path->guide_count++] = (Guide){i, traffic->cars[i].id, other->entry, clear};
  }
  return true;
}

void ask_for_grant(Traffic *traffic, uint32_t index) {
  const Network *network = &traffic->network;
  Car *car = &traffic->cars[index];
  Path *path = &traffic->paths[index];
  const Slot *slot = own_slot(traffic, index);
  const Link *link = &network->links.items[slot->link];
  if (isnan(path->asked_at)) path->asked_at = traffic->time;
  if (!path->count) choose_path(traffic, link, path);
  if (!path->count) return;
  uint32_t exit = network->tracks.items[path->exit].link;
  Phase *light = first_light(network, path, 0);
  bool has_room = claim_room(traffic, exit, (Wish){path->asked_at, traffic->time, slot->link});
  if (light && light->state != LIGHT_GREEN) return;
  if (!has_room) {
    if (traffic->time - path->asked_at > PATIENCE) path->count = 0;
    return;
  }
  if (light) light->until = clamp(traffic->time + GREEN_EXTENSION, light->until, light->since + MAX_GREEN_SECONDS);
  bool is_free = find_guides(traffic, path, slot->link);
  double rank = path->asked_at + handicap(network, link, path) - (path->guide_count ? PLATOON_HEADSTART : 0);
  if (must_yield(traffic, path, (Wish){rank, traffic->time, slot->link}) || !is_free) return;
  // Everyone at a light that has just turned green must have had the chance to ask.
  if (light && traffic->time < light->since + WISH_SECONDS) return;
  first_light(network, path, 1);
  for (uint32_t i = 0; i < path->count; i++) {
    if (traffic->wishes[path->tracks[i]].link == slot->link) traffic->wishes[path->tracks[i]].renewed_at = -INFINITY;
  }
  uint32_t *first = &traffic->first_granted[network->tracks.items[path->tracks[0]].zone];
  path->next_granted = *first;
  *first = index;
  path->from = slot->link;
  path->entry = car->odometer + link->length - slot->position;
  car->is_granted = true;
  traffic->queues[exit].load++;
  traffic->queues[exit].inbound++;
}

void release_grant(Traffic *traffic, uint32_t index) {
  Path *path = &traffic->paths[index];
  uint32_t *entry = &traffic->first_granted[traffic->network.tracks.items[path->tracks[0]].zone];
  while (*entry != index) entry = &traffic->paths[*entry].next_granted;
  *entry = path->next_granted;
  first_light(&traffic->network, path, -1);
  *path = (Path){.asked_at = NAN};
  traffic->cars[index].is_granted = false;
}

// Whether a car that got its grant on green has yet to pass the line.
static bool is_committed(const Traffic *traffic, uint32_t phase) {
  for (uint32_t index = 0; index < traffic->car_count; index++) {
    const Path *path = &traffic->paths[index];
    double ahead = path->entry - traffic->cars[index].odometer;
    for (uint32_t i = 0; traffic->cars[index].is_granted && i < path->count; i++) {
      const Track *track = &traffic->network.tracks.items[path->tracks[i]];
      if (track->phase == phase && ahead + track->light_distance + 1 > 0) return true;
      ahead += track->length;
    }
  }
  return false;
}

void step_lights(Traffic *traffic) {
  Phase *phases = traffic->network.phases.items;
  FOR_RANGE(index, SINCE(traffic->network.phases, 0)) {
    Phase *phase = &phases[index];
    if (!phase->has_turn || traffic->time < phase->until) continue;
    if (phase->state != LIGHT_YELLOW) {
      phase->until = traffic->time + (phase->state == LIGHT_RED ? MIN_GREEN_SECONDS : YELLOW_SECONDS);
      phase->since = traffic->time;
      phase->state = phase->state == LIGHT_RED ? LIGHT_GREEN : LIGHT_YELLOW;
    } else if (is_committed(traffic, index)) {
      phase->until = traffic->time + CHOICE_SECONDS;
    } else {
      phase->state = LIGHT_RED;
      phase->has_turn = false;
      phases[phase->next].has_turn = true;
      phases[phase->next].until = traffic->time + (phase->next == index ? LONE_RED_SECONDS : ALL_RED_SECONDS);
    }
  }
}
